import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import chineseMessages from '../../l10n/bundle.l10n.zh-cn.json';
import englishManifest from '../../package.nls.json';
import chineseManifest from '../../package.nls.zh-cn.json';
import { translatedData } from '../../scripts/translatedData.mjs';
import { pageOf } from '../../server/pom/pages';
import { RULES } from '../../server/pom/rules';
import { INVALID_POM } from '../../server/pom/rules/invalidPom';
import { keyOf, manifestStrings } from '../support/manifest';
import { messagesInSource } from '../support/messages';

const HAN = /\p{Script=Han}/u;
/** Terms that Chinese writers keep in English. */
const NEEDS_NO_HAN = new Set(['Bucket', 'bucket {0}', 'Tags']);

const found = (pattern, text) => [...new Set(text.match(pattern))].sort();
/** What a translation must carry over as it is: placeholders, code and the targets of links. */
const fixedPartsOf = (text) => found(/\$?\{\w+\}|`[^`]+`|\]\([^)]+\)|\$\([\w~-]+\)/g, text);
const without = (keys, others) => [...new Set(keys).difference(new Set(others))];

const calls = messagesInSource();
const englishMessages = Object.fromEntries(calls.map(({ text }) => [text, text]));
translatedData((text) => (englishMessages[text] = text));

const namesFile = (key) => key.startsWith('file.');
const textsOf = (nls) => Object.fromEntries(Object.entries(nls).filter(([key]) => !namesFile(key)));

test('t() is given plain strings, so that all of them can be found', () => {
  expect(calls.length).toBeGreaterThan(500);
  expect(calls.filter(({ text }) => text === undefined)).toEqual([]);
});

test('the manifest takes its texts from package.nls.json, and uses all of them', () => {
  const keys = manifestStrings.map(({ value }) => keyOf(value)).filter(Boolean);
  expect([...new Set(keys)].sort()).toEqual(Object.keys(englishManifest).sort());
  const isForPeople = /^(title|shortTitle|label|name|displayName|contents|altText|\w*[dD]escriptions?|\w+Message)$/;
  const written = manifestStrings.filter(({ field, value }) => isForPeople.test(field) && !keyOf(value));
  expect(new Set(written.map(({ value }) => value))).toEqual(new Set(['lakelab', 'Lakelab']));
});

describe.each([
  ['messages', englishMessages, chineseMessages],
  ['texts of the manifest', textsOf(englishManifest), textsOf(chineseManifest)],
])('the Chinese %s', (_, english, chinese) => {
  const pairs = Object.keys(chinese).flatMap((key) => (key in english ? [[english[key], chinese[key]]] : []));

  test('lack none', () => expect(without(Object.keys(english), Object.keys(chinese))).toEqual([]));

  test('have none that is no longer used', () =>
    expect(without(Object.keys(chinese), Object.keys(english))).toEqual([]));

  test('are in Chinese', () =>
    expect(pairs.filter(([original, text]) => !HAN.test(text) && !NEEDS_NO_HAN.has(original))).toEqual([]));

  test('keep placeholders, code and links', () =>
    expect(pairs.filter(([original, text]) => `${fixedPartsOf(original)}` !== `${fixedPartsOf(text)}`)).toEqual([]));
});

test('each file of snippets, and the schema of tours, is built in Chinese', () => {
  const keys = Object.keys(englishManifest).filter(namesFile);
  expect(keys).toHaveLength(translatedData(String).length);
  for (const key of keys) {
    expect(existsSync(englishManifest[key]), key).toBe(true);
    expect(path.basename(chineseManifest[key])).toBe(path.basename(englishManifest[key]));
    expect(readFileSync(chineseManifest[key], 'utf8'), key).toMatch(HAN);
  }
});

test('each rule has a Chinese page, with the code, links and numbers of its English one', () => {
  const codes = [INVALID_POM, ...RULES].map(({ code }) => code);
  const folder = path.dirname(pageOf(INVALID_POM.code, 'zh-cn'));
  expect(readdirSync(folder).sort()).toEqual(codes.map((code) => `${code}.md`).sort());
  const factsOf = (text) => [...fixedPartsOf(text), ...found(/\d+(\.\d+)*/g, text)];
  for (const code of codes) {
    const [english, chinese] = ['en', 'zh-cn'].map((language) => readFileSync(pageOf(code, language), 'utf8'));
    expect.soft(chinese, code).toMatch(HAN);
    expect.soft(factsOf(chinese), code).toEqual(factsOf(english));
  }
});
