import { execa } from 'execa';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { DEPENDENCY_PLUGIN } from '../../server/toolchain/artifacts';
import { lakelab } from '../support/cli';
import { BARE, COMPLETE } from '../support/doctor';
import { newFolder } from '../support/folders';
import { startLanguageServer } from '../support/languageServer';
import { pom } from '../support/poms';
import { alternate, compare, median, report, timed } from './measure';

const EDITS = 60;

/** One tag a line, as people write them. */
function longPom(name, lines, options) {
  const many = Array.from({ length: lines / 6 }, (_, n) => `org.apache.commons:library-${name}-${n}:\${v}:compile`);
  return pom(name, { ...options, dependencies: [...(options.dependencies ?? []), ...many] })
    .replaceAll('><', '>\n      <')
    .replace(/\n +<\/(\w+Id|version|scope)>/g, '</$1>');
}

test.each([2000, 20_000])('edit %i', async (lines) => {
  const text = longPom('app', lines, { parent: 'middle', dependencies: BARE });
  const folder = newFolder({
    'pom.xml': longPom('top', 600, { modules: ['middle'], properties: { v: 1 } }),
    'middle/pom.xml': longPom('middle', 600, { parent: 'top', modules: ['app'] }),
    'middle/app/pom.xml': text,
  });
  const server = await startLanguageServer({ mayRunMaven: false });
  const uri = pathToFileURL(path.join(folder, 'middle/app/pom.xml')).href;
  await server.open(uri, text);
  const times = [];
  for (let edit = 0; edit < EDITS; edit++)
    times.push(await timed(() => server.type(uri, { line: 3, character: 0 }, ' ')));
  report(`An edit to its diagnostics, in a pom of ${lines} lines`, `${median(times).toFixed(1)} ms`);
  await server.stop();
});

test('check', async () => {
  const cwd = newFolder({ 'pom.xml': pom('app', { dependencies: COMPLETE }) });
  const check = () => timed(() => lakelab(cwd, ['check', '--json', 'pom.xml']));
  const maven = () => timed(() => execa('mvn', ['-q', '-o', `${DEPENDENCY_PLUGIN}:build-classpath`], { cwd }));
  await check();
  compare("A repeated check, beside Maven's build-classpath", ...(await alternate(7, check, maven)));
});
