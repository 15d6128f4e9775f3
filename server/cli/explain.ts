import { t } from '@vscode/l10n';
import { buffer } from 'node:stream/consumers';
import { decodeText, readText } from '../common/text';
import { explain as explainLog } from '../failures/explain';
import { isRuleCode } from '../pom/pages';
import { colours } from './colours';
import { print } from './reporter';
import { printable } from './printable';
import { type ToolOptions, withTerminal } from './terminal';

/**
 * A console on Windows writes in its code page, and a crash or a rotation leaves NULs in a log.
 * What we look for is ASCII all the same.
 */
const DECODING = { isLenient: true, dropsNuls: true };

export function explain(file: string | undefined, options: ToolOptions): Promise<number> {
  return withTerminal(options, async ({ progress }) => {
    const isPiped = file === undefined || file === '-';
    if (isPiped && process.stdin.isTTY)
      progress.note(t('Paste the trace, then press Ctrl+D (on Windows, Ctrl+Z and Enter).'));
    const log = isPiped
      ? decodeText(t('The input'), await buffer(process.stdin), DECODING)
      : await readText(file, DECODING);
    const explanations = explainLog(log);
    const paragraphs = explanations.map(({ code, message, isHarmless }) => {
      const fix =
        !isHarmless && isRuleCode(code) ? `  ${t('In a Maven project, "lakelab check --fix" mends the pom.')}\n` : '';
      return `${(isHarmless ? colours.blue : colours.red)(code)}\n  ${printable(message)}\n${colours.dim(fix)}`;
    });
    await print(options.json ? `${JSON.stringify(explanations, ['code', 'message'])}\n` : paragraphs.join('\n'));
    return 0;
  });
}
