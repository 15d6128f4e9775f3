import { t } from '@vscode/l10n';
import path from 'node:path';
import type { LakelabError } from '../common/errors';
import { describeDuration, describeJob, describeRowCount } from '../common/wording';
import type { RunEvent } from '../engine/run';
import { isRuleCode } from '../pom/pages';
import { colours } from './colours';
import type { Progress } from './progress';
import { print, type Reporter } from './reporter';
import { printable } from './printable';
import { TablePrinter } from './tablePrinter';

const STATEMENT_LINES_SHOWN = 12;
const STATEMENT_WIDTH_SHOWN = 200;

export class HumanReporter implements Reporter {
  private table?: TablePrinter;
  private inStatement = false;

  constructor(
    private readonly progress: Pick<Progress, 'clear' | 'spin' | 'note'>,
    private readonly isVerbose = false,
    private readonly write = print,
  ) {}

  async event(event: RunEvent): Promise<void> {
    this.progress.clear();
    switch (event.type) {
      case 'statement':
        this.inStatement = true;
        await this.write(
          `${colours.cyan(event.engine === 'trino' ? 'trino>' : 'Flink SQL>')} ${abridged(event.sql)};\n`,
        );
        return this.progress.spin(t('Running'));
      case 'columns':
        this.table = new TablePrinter(event.columns, event.isStreaming);
        return this.progress.spin(t('Waiting for rows'));
      case 'rows':
        return this.write(this.table?.add(event.rows) ?? '');
      case 'job':
        return this.progress.note(
          `${describeJob(event.job)}${event.job.isRunning ? ` ${colours.dim(event.job.webUi)}` : ''}`,
        );
      case 'output':
        return this.write(event.text, event.stream);
      case 'notice':
        return this.progress.note(colours.dim(event.text));
      case 'expectedError':
        return this.write(
          `${this.closeTable()}${colours.yellow(t('Failed, as expected:'))} ${printable(event.error.message)}\n`,
        );
      case 'done': {
        // A main's standard output is its own.
        if (!this.inStatement) return;
        const outcome = this.table ? describeRowCount(this.table.rowCount) : t('OK');
        return this.write(
          `${this.closeTable()}${colours.dim(`${outcome} (${describeDuration(event.elapsedMs)})`)}\n\n`,
        );
      }
    }
  }

  error({ code, message, facts: { place, detail, pom } }: LakelabError): void {
    this.end();
    const file = place?.file && path.relative('', place.file);
    const where = place ? `${[file ?? t('line'), place.line, place.column].filter(Boolean).join(':')}: ` : '';
    this.progress.note(`${colours.bold(where)}${colours.red(`${t('error')}[${code}]`)}: ${printable(message)}`);
    if (pom && isRuleCode(code))
      this.progress.note(t('To mend the pom, run: lakelab check --fix "{0}"', path.relative('', pom)));
    // Java has printed a main's trace itself.
    if (!detail || (place?.file?.endsWith('.java') && code !== 'compile-failed')) return;
    this.progress.note(this.isVerbose ? detail : colours.dim(t('Add --verbose to see the whole trace.')));
  }

  end(): void {
    this.progress.clear();
    if (this.table) void this.write(this.closeTable());
  }

  private closeTable(): string {
    const rest = this.table?.end() ?? '';
    this.table = undefined;
    return rest;
  }
}

function abridged(sql: string): string {
  const lines = sql.split('\n', STATEMENT_LINES_SHOWN + 1);
  const shown = lines.map((line, index) => {
    if (index === STATEMENT_LINES_SHOWN) return '…';
    const cut = line.length > STATEMENT_WIDTH_SHOWN ? `${line.slice(0, STATEMENT_WIDTH_SHOWN)}…` : line;
    return printable(cut.replaceAll('\t', '  '));
  });
  return shown.join('\n');
}
