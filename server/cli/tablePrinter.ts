import stringWidth from 'string-width';
import { isNumeric } from '../results/cells';
import type { Cell, Column, Row } from '../engine/protocol';
import { colours } from './colours';
import { printable } from './printable';

const NULL = '<NULL>';
/** A batch's columns are as wide as these first rows need. */
const ROWS_MEASURED = 1000;
/** A stream's cannot wait for its rows. */
const STREAM_WIDTH = 12;
const WIDEST_COLUMN = 160;

/** Draws rows as they come, in constant memory. A cell that is wider than its column sticks out, and is never cut. */
export class TablePrinter {
  rowCount = 0;
  private readonly columns: Column[];
  private held: Cell[][] = [];
  private widths?: number[];

  constructor(
    columns: Column[],
    private readonly isStreaming: boolean,
  ) {
    this.columns = isStreaming ? [{ name: 'op', type: '' }, ...columns] : columns;
  }

  /** What can be printed now. */
  add(rows: Row[]): string {
    this.rowCount += rows.length;
    this.held = this.held.concat(this.isStreaming ? rows : rows.map(([, ...cells]) => cells));
    return this.widths || this.isStreaming || this.held.length > ROWS_MEASURED ? this.release() : '';
  }

  end(): string {
    const only = this.rowCount === 1 && this.columns.length === 1 ? this.held[0]?.[0] : undefined;
    // A plan, or a CREATE statement.
    if (only?.includes('\n')) return `${only.trimEnd().split(/\r?\n/).map(printable).join('\n')}\n`;
    return this.release() + this.rule();
  }

  private release(): string {
    const header = this.widths ? '' : this.begin();
    return (
      header +
      this.held
        .splice(0)
        .map((cells) => this.line(cells))
        .join('')
    );
  }

  private begin(): string {
    const names = this.columns.map(({ name }) => name);
    const sample = [names, ...this.held.slice(0, ROWS_MEASURED)];
    this.widths = this.columns.map(({ type }, index) => {
      const needed = sample.map((cells) => stringWidth(printable(cells[index] ?? NULL)));
      return Math.min(WIDEST_COLUMN, Math.max(this.isStreaming && type ? STREAM_WIDTH : 0, ...needed));
    });
    return this.rule() + colours.bold(this.line(names).trimEnd()) + '\n' + this.rule();
  }

  private rule(): string {
    return `+${(this.widths ?? []).map((width) => '-'.repeat(width + 2)).join('+')}+\n`;
  }

  private line(cells: Cell[]): string {
    const padded = cells.map((cell, index) => {
      const text = printable(cell ?? NULL);
      const padding = ' '.repeat(Math.max(0, (this.widths?.[index] ?? 0) - stringWidth(text)));
      const shown = cell === null ? colours.dim(text) : text;
      return isNumeric(this.columns[index]?.type ?? '') ? padding + shown : shown + padding;
    });
    return `| ${padded.join(' | ')} |\n`;
  }
}
