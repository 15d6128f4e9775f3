import { build } from 'esbuild';
import { writeTranslatedData } from './translatedData.mjs';
import { deferredLibraries } from './deferredLibraries.mjs';
import { requireOnce } from './requireOnce.mjs';

const common = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' };
const forNode = {
  ...common,
  platform: 'node',
  // The editor runs these bundles on a Node of its own, which is older than that of the command line.
  target: 'node22',
  external: ['vscode', './commands.js', './inspect.js'],
  // Else Node would load those two as ES modules, and scan them for their exports first.
  supported: { 'dynamic-import': false },
  // Its default build hides its imports from a bundler.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  // Some dependencies are ES modules that ask for their own URL.
  define: { 'import.meta.url': '__filename' },
};

await Promise.all([
  build({ ...forNode, entryPoints: ['extension/extension.ts'], plugins: [deferredLibraries(forNode), requireOnce] }),
  build({
    ...forNode,
    entryPoints: {
      cli: 'server/cli/main.ts',
      commands: 'server/cli/commands.ts',
      inspect: 'server/cli/inspect.ts',
      tether: 'server/toolchain/tether.ts',
    },
  }),
  build({
    ...common,
    entryPoints: Object.fromEntries(
      ['results', 'table', 'file', 'plan'].map((name) => [name, `extension/webview/${name}/main.tsx`]),
    ),
    platform: 'browser',
    target: 'es2022',
    loader: { '.ttf': 'file' },
  }),
  build({
    ...common,
    entryPoints: { notebook: 'extension/webview/notebook/main.tsx' },
    platform: 'browser',
    target: 'es2022',
    format: 'esm',
    loader: { '.ttf': 'file' },
  }),
]);

writeTranslatedData('zh-cn');
