import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { englishManifest } from '../support/manifest';

const PAGES = globSync(['README.md', 'docs/*.md']).map((file) => ({ file, text: readFileSync(file, 'utf8') }));

/** Each first group of the pattern, with its page. */
function mentions(pattern) {
  const found = PAGES.flatMap(({ file, text }) =>
    [...text.matchAll(pattern)].map(([, name]) => ({ file, name: name.replace(/\s+/g, ' ') })),
  );
  expect(found).not.toEqual([]);
  return found;
}

test('every command of the editor that the manual names exists', () => {
  const titles = englishManifest.contributes.commands.map(({ title }) => title.replace(/…$/, ''));
  const named = mentions(/(?<!channel )\*\*Lakelab:\s([^*…]+)…?\*\*/g);
  expect(named.filter(({ name }) => !titles.includes(name))).toEqual([]);
});

test('every link and picture of the manual leads to a file', () => {
  const linked = mentions(/\]\((?!\w+:)([^)#]+)[^)]*\)/g);
  expect(linked.filter(({ file, name }) => !existsSync(path.join(path.dirname(file), name)))).toEqual([]);
});

test('the README links to every page', () => {
  const listed = mentions(/\]\((docs\/[^)]+)\)/g).map(({ name }) => name);
  expect(PAGES.map(({ file }) => file).filter((file) => !listed.includes(file))).toEqual(['README.md']);
});
