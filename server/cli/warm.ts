import { t } from '@vscode/l10n';
import { asLakelabError } from '../common/errors';
import { buildArchives } from '../engine/classArchive';
import { compileUnlessBuilt, findMain } from '../engine/mainRun';
import { libraryOf } from '../sources/library';
import { describeStack } from '../toolchain/stack';
import { readSource, withLab } from './setUp';
import type { ToolOptions } from './terminal';

export function warm(file: string | undefined, options: ToolOptions): Promise<number> {
  return withLab(options, async ({ lab, reporter, progress, task }) => {
    const startedAt = performance.now();
    const source = file ? await readSource(file, options) : undefined;
    const anyScript = { language: 'sql', text: '', workspace: process.cwd(), stack: options } as const;
    const runtime = await lab.runtimeFor(source ?? anyScript, task);
    if (source?.language === 'java') await compileUnlessBuilt(runtime, source, findMain(source), task);
    await buildArchives(runtime, task);
    // Without sources, everything still runs.
    await libraryOf(runtime, [])
      .prefetch(task)
      .catch((error: unknown) => {
        task.signal.throwIfAborted();
        progress.note(asLakelabError(error).message);
      });
    progress.note(t('Ready: {0}, on JDK {1}.', describeStack(runtime.versions), runtime.tools.jdk.major));
    if (options.json) await reporter.event({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
    return 0;
  });
}
