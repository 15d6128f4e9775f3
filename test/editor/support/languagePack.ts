import path from 'node:path';
import { writeFiles } from '../../support/folders';

/** The editor takes a locale only if it has a pack for it. With this one its own words stay English, and ours do not. */
export function addEmptyLanguagePack(userData, locale) {
  const pack = {
    hash: 'empty',
    extensions: [{ extensionIdentifier: { id: 'test.empty-language-pack' }, version: '1.0.0' }],
    translations: { vscode: path.join(userData, 'main.i18n.json') },
  };
  writeFiles(userData, {
    'main.i18n.json': JSON.stringify({ contents: {} }),
    'languagepacks.json': JSON.stringify({ [locale]: pack }),
  });
}
