import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ARTICLE } from '../support/scripts';
import { openEditor } from './support/editor';

test('nothing runs in an untrusted workspace', async () => {
  const editor = await openEditor({ 'article.sql': ARTICLE }, { isTrusted: false });
  onTestFinished(editor.close);
  await editor.open('article.sql');
  await editor.lens('Run File').click();
  await expect.poll(() => editor.textOf('.notification-list-item-message')).toContain('Restricted Mode');
  await editor.command('Notifications: Clear All Notifications');
  await editor.command('Open Paimon/Flink Class');
  await expect.poll(() => editor.textOf('.notification-list-item-message')).toContain('Restricted Mode');
  expect(await editor.textOf('.statusbar')).toContain('Lakelab: stopped');
  expect(existsSync(path.join(editor.workspace, '.lakelab'))).toBe(false);
});
