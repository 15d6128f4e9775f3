/**
 * An esbuild plugin. Without it each of our files requires `vscode` anew, through the editor's hooks, and copies its
 * hundreds of members. With it they share one copy, of that and of Node's modules.
 */
export const requireOnce = {
  name: 'require-once',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(vscode$|node:)/ }, ({ path, namespace, kind }) =>
      namespace === 'shared' || kind !== 'import-statement' ? { path, external: true } : { path, namespace: 'shared' },
    );
    onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({
      contents: `export * from '${path}'; export { default } from '${path}';`,
    }));
  },
};
