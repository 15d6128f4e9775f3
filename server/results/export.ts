import { type Options, stringify } from 'csv-stringify/sync';
import type { Cell, Column } from '../engine/protocol';
import { isNumeric } from './cells';
import type { Result, View } from './result';

export interface Sheet {
  columns: Column[];
  rows: Cell[][];
}

/** What a view shows. A changelog has each row's kind as its first column. */
export function sheetOf(result: Result, view: View): Sheet {
  const rows = result.rows(view);
  return view.mode === 'changelog'
    ? { columns: [{ name: 'op', type: 'STRING' }, ...result.columns], rows }
    : { columns: result.columns, rows: rows.map(([, ...cells]) => cells) };
}

/** NULL is an empty field, and the empty string is `""`. The byte order mark tells Excel that it is UTF-8. */
export function toCsv(sheet: Sheet): string {
  return delimited(sheet, true, { bom: true, quoted_string: true, record_delimiter: 'windows' });
}

/** What a spreadsheet takes from the clipboard. */
export function toTabbed(sheet: Sheet, withHeader: boolean): string {
  return delimited(sheet, withHeader, { delimiter: '\t', eof: false, quoted_match: /\r/ });
}

/** Every value is a string or null, so that no reader rounds a BIGINT or a DECIMAL. */
export function toJson({ columns, rows }: Sheet): string {
  const names: string[] = [];
  for (let { name } of columns) {
    while (names.includes(name)) name += '_';
    names.push(name);
  }
  const objects = rows.map((cells) => JSON.stringify(Object.fromEntries(names.map((name, at) => [name, cells[at]]))));
  return `[\n${objects.join(',\n')}\n]\n`;
}

/** A text that a spreadsheet would take for a formula gets an apostrophe before it. A negative number does not. */
function delimited({ columns, rows }: Sheet, withHeader: boolean, options: Options): string {
  const numeric = columns.map(({ type }) => isNumeric(type));
  const records = withHeader ? [columns.map(({ name }) => name), ...rows] : rows;
  const asNumber = { escape_formulas: false, quoted_string: false };
  return stringify(records, {
    ...options,
    escape_formulas: true,
    cast: {
      string: (value, { index, records: before }) =>
        numeric[index] && (before > 0 || !withHeader) ? { value, ...asNumber } : value,
    },
  });
}
