// The editor compiles all of extension.js before it activates us, and most libraries serve only a run, a debug session
// or a table. So each of these is a bundle of its own, which loads when one of its exports is first used.
import { build } from 'esbuild';
import { createRequire } from 'node:module';
import path from 'node:path';

const DEFERRED = [
  '@exodus/bytes/encoding.js',
  '@lezer/java',
  '@vscode/debugadapter',
  'avsc',
  'csv-stringify/sync',
  'execa',
  'fast-xml-parser',
  'fflate',
  'hyparquet',
  'hyparquet-compressors',
  'iconv-lite',
  'jdk-utils',
  'lru-cache',
  'proper-lockfile',
  'tinyglobby',
  'vscode-languageclient/node',
  'which',
  'write-file-atomic',
];

const require = createRequire(import.meta.url);
const bundleOf = (library) => `libraries/${library.replace(/^@|\.js$/g, '').replaceAll('/', '-')}`;

/** An esbuild plugin. It builds the libraries with these options, and gives the importer stand-ins for them. */
export const deferredLibraries = (options) => ({
  name: 'deferred-libraries',
  setup({ onStart, onResolve, onLoad }) {
    const entryPoints = Object.fromEntries(DEFERRED.map((library) => [bundleOf(library), library]));
    onStart(async () => void (await build({ ...options, entryPoints })));

    onResolve({ filter: /^[@a-z]/ }, ({ path: library, kind }) => {
      if (!DEFERRED.includes(library)) return undefined;
      const file = `./${bundleOf(library)}.js`;
      return kind === 'dynamic-import' ? { path: file, external: true } : { path: file, namespace: 'deferred' };
    });
    onResolve({ filter: /./, namespace: 'deferred' }, ({ path: file }) => ({ path: file, external: true }));

    // A bundle reads an import from its module at each use, so a getter is enough.
    onLoad({ filter: /./, namespace: 'deferred' }, ({ path: file }) => {
      const exported = require(path.resolve(options.outdir, file));
      const loaded = `(library ??= require('${file}'))`;
      const members = Object.keys(exported).map((name) => `get ${name}() { return ${loaded}.${name}; }`);
      if (typeof exported === 'function') members.push('__esModule: true', `get default() { return ${loaded}; }`);
      return { contents: `let library; module.exports = { ${members.join(', ')} };` };
    });
  },
});
