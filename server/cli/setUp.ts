import { t } from '@vscode/l10n';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import { readText } from '../common/text';
import { Lab, type Source } from '../lab';
import { type Terminal, type ToolOptions, withTerminal } from './terminal';

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export interface LabTerminal extends Terminal {
  lab: Lab;
}

/** For a command that runs Flink. However it ends, no JVM is left. */
export function withLab(options: ToolOptions, command: (terminal: LabTerminal) => Promise<number>): Promise<number> {
  return withTerminal(options, async (terminal) => {
    const checkouts = (options.checkout ?? []).map((folder) => path.resolve(folder));
    const lab = new Lab(() => ({
      toolchain: terminal.toolchain,
      usualStack: {},
      idleMs: LONGEST_TIMEOUT_MS,
      checkouts,
    }));
    try {
      return await command({ ...terminal, lab });
    } finally {
      await lab.dispose();
    }
  });
}

export async function readSource(name: string, { paimon, flink }: ToolOptions): Promise<Source & { file: string }> {
  const file = path.resolve(name);
  const extension = path.extname(file).toLowerCase();
  const text = await readText(file);
  if (!['.sql', '.fsql', '.java'].includes(extension)) {
    const message = t('Lakelab runs .sql and .java files, and {0} is neither.', name);
    throw new LakelabError('unknown-file-type', message, { blame: 'setup' });
  }
  return {
    language: extension === '.java' ? 'java' : 'sql',
    file,
    text,
    workspace: process.cwd(),
    stack: { paimon, flink },
  };
}
