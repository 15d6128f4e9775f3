import { t } from '@vscode/l10n';
import path from 'node:path';
import { createProject } from '../pom/newProject';
import { completeStack, describeStack } from '../toolchain/stack';
import { type ToolOptions, withTerminal } from './terminal';

export function newProject(folder: string, options: ToolOptions): Promise<number> {
  return withTerminal(options, async ({ progress }) => {
    const stack = completeStack(options);
    const main = path.relative('', await createProject(path.resolve(folder), stack));
    progress.note(t('Made a project for {0}. Run it with: lakelab run "{1}"', describeStack(stack), main));
    return 0;
  });
}
