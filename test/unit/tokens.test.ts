import { expect, test } from 'vitest';
import { LineIndex } from '../../server/common/text';
import { codeTokens, opening, tidied, tokens, unquote, withoutComments } from '../../server/sql/tokens';
import { awkwardText, forAll, quoted } from '../support/properties';

const lexed = (sql) => Array.from(codeTokens(sql), ({ kind, text }) => `${kind} ${text}`);

test.each([
  ["t$files 表 'it''s' `a``b`", ['word t$files', 'word 表', "string 'it''s'", 'name `a``b`']],
  ["'c:\\' e'\\''", ["string 'c:\\'", "string e'\\''"]],
  ['a -- b\r/* c */ // d\ne', ['word a', 'word e']],
  ['/*+ a */ */* b */', ['symbol /*+', 'word a', 'symbol */', 'symbol *']],
  ['a://b', ['word a', 'symbol :', 'symbol /', 'symbol /', 'word b']],
  ["a 'b''; c", ['word a', "symbol 'b''; c"]],
  ['a /* b; c', ['word a', 'symbol /* b; c']],
])('%j', (sql, expected) => expect(lexed(sql)).toEqual(expected));

test('the tokens of any text add up to it', async () => {
  await forAll(awkwardText, (text) => {
    const all = [...tokens(text)];
    expect(all.map((token) => token.text).join('')).toBe(text);
    for (const token of all) expect(text.slice(token.start, token.end)).toBe(token.text);
  });
});

test('any text in quotes is one string', async () => {
  await forAll(awkwardText, (text) => {
    expect(lexed(quoted(text))).toEqual([`string ${quoted(text)}`]);
    expect(unquote(quoted(text))).toBe(text);
  });
});

test('tidying moves no token', async () => {
  const places = (sql) => Array.from(codeTokens(sql), ({ start }) => new LineIndex(sql).positionAt(start));
  await forAll(awkwardText, (text) => expect(places(tidied(text))).toEqual(places(text)));
});

test('tidying makes odd spaces plain, but not in strings', () => {
  expect(tidied("a\u00a0b\u3000'\u00a0'\u200b\r\nc")).toBe("a b '\u00a0' \nc");
});

test('a string of megabytes is one token', () => {
  expect([...tokens(`'${'x'.repeat(10_000_000)}'`)]).toHaveLength(1);
});

test('comments are left out of openings and of code', () => {
  expect(opening('/* a */ create\n temporary -- b\n table t (n INT)', 4)).toBe('CREATE TEMPORARY TABLE T');
  expect(withoutComments("a/* b */c '--d' -- e")).toBe("a c '--d'  ");
});
