import type { Cell, Column } from '../../engine/protocol';
import { type DataField, ROW_KINDS } from '../dataTypes';
import { type Datum, formatData, formatDatum } from '../datum';
import type { Rows } from '../formats/rowFile';
import type { DataFile, FileDetails } from '../model';
import type { Problem } from '../problems';
import { headings } from './headings';

export interface Sheet {
  columns: (Column & { heading?: string })[];
  rows: Cell[][];
}

/** A file, or the versions of a key, decoded for people. */
export interface Decoded extends Sheet {
  title: string;
  /** What such a file is for. */
  purpose: string;
  /** The class that writes it. */
  writer?: string;
  notes: string[];
  problems: Problem[];
  /** The primary key of a row, for a file that has them. */
  keyOf?: (row: Cell[]) => string[];
}

/** A name is of a column of ours, which holds numbers if it starts with #. The user's own come as they are. */
export function sheet(columns: (string | Column)[], rows: (Cell | number | bigint | undefined)[][]): Sheet {
  const headingOf = headings();
  const ours = (marked: string) => {
    const name = marked.replace(/^#/, '');
    return { name, type: name === marked ? '' : 'BIGINT', heading: headingOf[name] };
  };
  return {
    columns: columns.map((column) => (typeof column === 'string' ? ours(column) : column)),
    rows: rows.map((row) => row.map((cell) => cell?.toString() ?? null)),
  };
}

/** Named in the reader's language. */
export function columnsForPeople(columns: Sheet['columns']): Column[] {
  return columns.map(({ name, type, heading = name }) => ({ name: heading, type }));
}

export function cellOf(datum: Datum, { name, type }: DataField): Cell {
  if (name === '_VALUE_KIND' && typeof datum === 'number') return ROW_KINDS[datum] ?? String(datum);
  return datum === null ? null : formatDatum(datum, type);
}

export function sheetOfRows({ fields, rows }: Pick<Rows, 'fields' | 'rows'>): Sheet {
  return {
    columns: fields.map(({ name, type }) => ({ name, type: name === '_VALUE_KIND' ? '' : type.root })),
    rows: rows.map((row) => fields.map((field, index) => cellOf(row[index] ?? null, field))),
  };
}

export function describeStatistics(statistics: FileDetails['statistics']): string {
  const describe = ({ field, min, max, nulls }: FileDetails['statistics'][number]) => {
    const range =
      min === null && max === null ? [] : [[min, max].map((bound) => formatDatum(bound, field.type)).join(' … ')];
    const parts = [...range, ...(nulls ? [`${nulls} NULL`] : [])];
    return parts.length > 0 ? `${field.name}: ${parts.join(', ')}` : [];
  };
  return statistics.flatMap(describe).join('; ');
}

export function describeKeys(file: DataFile): string | undefined {
  const { keys } = file.details();
  return keys && `${formatData(keys.min, keys.fields)} … ${formatData(keys.max, keys.fields)}`;
}

/** Without the columns that are empty throughout. */
export function sheetOfEntries(entries: { action: string; file: DataFile }[], withStatistics = true): Sheet {
  const all = sheet(
    ['entry', 'content', 'partition', '#bucket', '#level', '#rows', '#bytes', 'keys', 'sequence', 'file', 'statistics'],
    entries.map(({ action, file }) => {
      const { content, partition, bucket, level, rows, bytes, name } = file;
      const { sequences, statistics } = file.details();
      const described = withStatistics ? describeStatistics(statistics) : '';
      return [
        action,
        content === 'data' ? '' : content,
        partition,
        bucket,
        level,
        rows,
        bytes,
        describeKeys(file),
        sequences?.join(' … '),
        name,
        described,
      ];
    }),
  );
  const isUsed = all.columns.map((_, index) => all.rows.some((row) => row[index]));
  const used = <T>(cells: T[]) => cells.filter((_, index) => isUsed[index]);
  return { columns: used(all.columns), rows: all.rows.map(used) };
}
