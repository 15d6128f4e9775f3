import { execa } from 'execa';
import { expect, test } from 'vitest';

/** Loads the extension beside a `vscode` whose members do nothing, and prints the files that were read. */
const LOAD = String.raw`
  const Module = require('node:module');
  const declarations = require('node:fs').readFileSync('node_modules/@types/vscode/index.d.ts', 'utf8');
  const members = declarations.matchAll(/^\texport (?:class|enum|namespace) (\w+)/gm);
  const vscode = Object.fromEntries([...members].map(([, name]) => [name, class {}]));
  const load = Module._load;
  Module._load = (name, ...rest) => (name === 'vscode' ? vscode : load(name, ...rest));
  require('./dist/extension.js');
  console.log(Object.keys(require.cache).map((file) => require('node:path').basename(file)).join());
`;

test('loading the extension loads none of its deferred libraries', async () => {
  const { stdout } = await execa(process.execPath, { input: LOAD });
  expect(stdout).toBe('extension.js');
});
