// The editor reads snippets and schemas straight from their files, so each language needs its own copy of them.
// package.nls.zh-cn.json points at the copies.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** By the name of its file, each with its descriptions and the names of its snippets passed through `translate`. */
export function translatedData(translate) {
  const read = (file) =>
    JSON.parse(readFileSync(file, 'utf8'), (key, value) => (key === 'description' ? translate(value) : value));
  const snippetsIn = (name) =>
    Object.fromEntries(Object.entries(read(`snippets/${name}`)).map(([title, snippet]) => [translate(title), snippet]));
  return [
    ...readdirSync('snippets').map((name) => [name, snippetsIn(name)]),
    ['tour.schema.json', read('media/tour.schema.json')],
  ];
}

export function writeTranslatedData(language) {
  const translations = JSON.parse(readFileSync(`l10n/bundle.l10n.${language}.json`, 'utf8'));
  const folder = path.join('dist', language);
  mkdirSync(folder, { recursive: true });
  for (const [name, data] of translatedData((text) => translations[text] ?? text)) {
    writeFileSync(path.join(folder, name), JSON.stringify(data));
  }
}
