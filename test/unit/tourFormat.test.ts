import * as fc from 'fast-check';
import path from 'node:path';
import { expect, test } from 'vitest';
import { LakelabError } from '../../server/common/errors';
import { newTour, withStop } from '../../server/tours/editing';
import { parseTour, readTour } from '../../server/tours/tour';
import { newFolder } from '../support/folders';
import { forAll } from '../support/properties';

const TOUR = `{
  // Mine
  "title": { "en": "Mine", "zh-cn": "我的" },
  "setup": "SET 'a' = 'b';\\nSET 'c' = 'd';",
  "script": ["SELECT 1;"],
  "stops": [{ "title": "One", "method": "A#b", "show": ["x"], "or": [{ "method": "A#c/2" }] },],
}`;

test('a file with a BOM, CRLF, comments and trailing commas is read, in one language', async () => {
  const file = path.join(newFolder({ 'a.tour.json': `\ufeff${TOUR.replaceAll('\n', '\r\n')}` }), 'a.tour.json');
  expect(await readTour(file, 'zh-cn')).toMatchObject({
    title: '我的',
    firstLine: 3,
    stops: [{ title: 'One', anchors: [{ method: 'A#b' }, { method: 'A#c/2', show: ['x'] }] }],
  });
});

test.each([
  ['"A#b"', '"A.b:12"', 6, /stops\.0\.method: Write it as Class#method/],
  ['"show"', '"shows"', 6, /"shows"/],
  ['"script"', 'script', 5, /Mend its JSON/],
  ['"Mine", "zh', 'null, "zh', 3, /title\.en: .*expected string, received null/],
  ['"title": "One", ', '', 6, /stops\.0\.title: .*expected string, received undefined/],
  ['["x"]', '{"a":'.repeat(100_000), 6, /too deeply/],
  ['["x"]', '['.repeat(100_000), 6, /too deeply/],
])('%#: %s miswritten is refused at its line', (right, wrong, line, cause) => {
  expect(() => parseTour(TOUR.replace(right, wrong), 'a')).toThrow(
    expect.objectContaining({
      message: expect.stringMatching(cause),
      facts: expect.objectContaining({ place: expect.objectContaining({ line }) }),
    }),
  );
});

test('any damage gives a tour or a message', async () => {
  await forAll(fc.tuple(fc.nat(TOUR.length), fc.nat(20), fc.json()), ([at, length, json]) => {
    try {
      expect(parseTour(TOUR.slice(0, at) + json + TOUR.slice(at + length), 'a').stops).toBeInstanceOf(Array);
    } catch (error) {
      expect(error).toBeInstanceOf(LakelabError);
    }
  });
});

test.each([TOUR, newTour('New', 'SELECT 1;\r\n')])('%#: a stop is added at the end, and comments stay', (text) => {
  const stop = { title: '新', method: 'C#d', call: 'e' };
  expect(parseTour(withStop(text, stop), 'a').stops.at(-1)).toEqual(stop);
  expect(withStop(text, stop).includes('// Mine')).toBe(text === TOUR);
});
