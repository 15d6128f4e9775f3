import path from 'node:path';

/** Where package.json is. This file and the bundles in dist/ are both one folder below it. */
export const packageRoot = path.dirname(__dirname);
