import { expect, test } from 'vitest';
import { nameOfTable } from '../../server/tables/names';
import { describeSizes, sizeClassesOf } from '../../server/tables/views/fileSizes';

const files = (...sizes) => sizes.map((bytes) => ({ content: 'data', bytes: BigInt(bytes) }));
const DELETES = { content: 'position-deletes', bytes: 5n };

test('a compaction moves data files from a small class to a larger one', () => {
  const added = files(4096);
  const classes = sizeClassesOf({
    files: [...files(1023, 2 ** 30), ...added, DELETES],
    added: [...added, DELETES],
    removed: files(1024, 2000, 4095),
  });
  expect(classes.filter((each) => each.kept + each.new + each.removed > 0)).toEqual([
    { label: '< 1 KB', kept: 1, new: 0, removed: 0 },
    { label: '< 4 KB', kept: 0, new: 0, removed: 3 },
    { label: '< 16 KB', kept: 0, new: 1, removed: 0 },
    { label: '≥ 256 MB', kept: 1, new: 0, removed: 0 },
  ]);
});

test.each([
  [[], 'Data: 0 files, 0 B'],
  [[900], 'Data: 1 file, 900 B'],
  [[10240, 900, 2048], 'Data: 3 files, 12.9 KB · smallest 900 B, median 2.0 KB, largest 10.0 KB'],
])('the sizes %j in words', (sizes, words) => {
  expect(describeSizes([...files(...sizes), DELETES])).toBe(words);
});

test.each([
  ['user_clicks-0f8fad5bd9cb469fa16570867728950e', 'user_clicks'],
  ['点击-0f8fad5b-d9cb-469f-a165-70867728950e', '点击'],
  ['sales-2026', 'sales-2026'],
])('the folder %s is that of the table %s', (folder, name) => {
  expect(nameOfTable(`db/${folder}`)).toBe(name);
});
