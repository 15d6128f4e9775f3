import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fileUri, ownWarehouse, removeWhole, usesWarehouseVariable } from '../../server/engine/warehouse';
import { newFolder } from '../support/folders';

test.each([
  ['/home/a b/湖 100%', '/', 'file:///home/a b/湖 100%'],
  ['C:\\Users\\a b\\湖', '\\', 'file:///C:/Users/a b/湖'],
  ['\\\\server\\share\\lake', '\\', 'file:////server/share/lake'],
])('%s is written as a URI with nothing encoded', (folder, separator, uri) => {
  expect(fileUri(folder, separator)).toBe(uri);
});

test('a comment does not use the warehouse', () => {
  expect(["'${warehouse}'", '-- ${warehouse}'].map(usesWarehouseVariable)).toEqual([true, false]);
});

test('a reset removes the warehouse and nothing beside it', async () => {
  const workspace = newFolder({ '.lakelab/warehouse/t/a': '', '.lakelab/savepoints/a': '' });
  await removeWhole(ownWarehouse(workspace));
  expect(readdirSync(path.join(workspace, '.lakelab'))).toEqual(['savepoints']);
});

test('a reset does not follow a link', async () => {
  const [workspace, theirs] = [newFolder({ '.lakelab/.gitignore': '' }), newFolder({ precious: '' })];
  symlinkSync(theirs, ownWarehouse(workspace), 'junction');
  await removeWhole(ownWarehouse(workspace));
  expect([existsSync(ownWarehouse(workspace)), readdirSync(theirs)]).toEqual([false, ['precious']]);
});
