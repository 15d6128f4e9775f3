import path from 'node:path';
import { expect, test } from 'vitest';
import { LineIndex, readText } from '../../server/common/text';
import { newFolder } from '../support/folders';
import { awkwardText, forAll } from '../support/properties';

const TEXT = "SELECT '湖仓';\r\n";
const GBK = Buffer.from("SELECT '\xba\xfe\xb2\xd6';\r\n", 'latin1');
const saved = (bytes) => path.join(newFolder({ 'a.sql': bytes }), 'a.sql');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('%s is read', async (_, bytes) => expect(await readText(saved(bytes))).toBe(TEXT));

test.each([
  ['GBK', GBK, 'wrong-encoding'],
  ['UTF-16 with no mark', Buffer.from('SELECT 1', 'utf16le'), 'wrong-encoding'],
  ['a file of 17 MB', Buffer.alloc(17 << 20, ' '), 'file-too-large'],
])('%s is refused', (_, bytes, code) => expect(readText(saved(bytes))).rejects.toMatchObject({ code }));

test('GBK is read where the caller knows that it is', async () => {
  expect(await readText(saved(GBK), { encodingOf: () => 'gbk' })).toBe(TEXT);
});

test('the NULs that a rotation leaves in a log are dropped', async () => {
  expect(await readText(saved(`\0\0\0${TEXT}`), { dropsNuls: true })).toBe(TEXT);
});

test('a folder is no file', () => expect(readText(newFolder())).rejects.toMatchObject({ code: 'file-not-found' }));

test('each kind of line end counts once', () => {
  const text = 'a\r\nb\rc\n\nde';
  expect(new LineIndex(text).positionAt(text.indexOf('e'))).toEqual({ line: 5, column: 2 });
  expect(new LineIndex(text).lineStart(6)).toBe(Infinity);
});

test('every offset has a position that leads back to it, within one line', async () => {
  await forAll(awkwardText, (text) => {
    const lines = new LineIndex(text);
    for (let offset = 0; offset <= text.length; offset++) {
      const { line, column } = lines.positionAt(offset);
      expect(lines.lineStart(line) + column - 1).toBe(offset);
      expect(column >= 1 && offset < lines.lineStart(line + 1)).toBe(true);
    }
  });
});
