import { t } from '@vscode/l10n';
import { createInterface } from 'node:readline/promises';
import { cancellation, LakelabError } from '../common/errors';
import { type CacheUse, clearCaches, measureCaches } from '../setup/caches';
import { canRun, checkSetup } from '../setup/check';
import { describeClearing, describeFreed, describeSetup } from '../setup/wording';
import { printable } from './printable';
import { type ToolOptions, withTerminal } from './terminal';

export interface SetupOptions extends ToolOptions {
  clearCaches?: boolean;
  yes?: boolean;
}

export function setup(options: SetupOptions): Promise<number> {
  return withTerminal(options, async ({ toolchain, progress, task }) => {
    const print = (value: object, text: string) => {
      progress.clear();
      const lines = options.json ? [JSON.stringify(value)] : text.trimEnd().split('\n').map(printable);
      process.stdout.write(`${lines.join('\n')}\n`);
    };
    if (options.clearCaches) {
      if (!options.yes) await confirm(await measureCaches(toolchain.cache));
      const freed = await clearCaches(toolchain.cache, task);
      print({ freed }, describeFreed(freed));
      return 0;
    }
    const found = await checkSetup(toolchain, task);
    print(found, describeSetup(found));
    return canRun(found) ? 0 : 2;
  });
}

async function confirm(caches: CacheUse): Promise<void> {
  if (!process.stdin.isTTY) {
    const message = t('There is no terminal to ask in. Add --yes to delete the caches.');
    throw new LakelabError('not-confirmed', message, { blame: 'setup' });
  }
  const { question, detail } = describeClearing(caches);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} ${detail} [y/N] `).finally(() => terminal.close());
  if (!/^y(es)?$/i.test(answer.trim())) throw cancellation();
}
