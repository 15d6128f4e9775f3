// Brings a clone, fresh or not, to where it can run: packages installed and bundles built.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  execSync('npm ci --include=dev --no-audit', { stdio: 'inherit' });
} else {
  await import('./build.mjs');
}
