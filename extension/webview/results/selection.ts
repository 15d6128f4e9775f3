import type { CellRange } from './messages';

export interface Spot {
  row: number;
  column: number;
}

/** The cells between where a selection began and where its cursor is. */
export interface Selection {
  anchor: Spot;
  cursor: Spot;
}

export function rangeOf({ anchor, cursor }: Selection): CellRange {
  return {
    top: Math.min(anchor.row, cursor.row),
    bottom: Math.max(anchor.row, cursor.row),
    left: Math.min(anchor.column, cursor.column),
    right: Math.max(anchor.column, cursor.column),
  };
}

export function contains({ top, bottom, left, right }: CellRange, { row, column }: Spot): boolean {
  return row >= top && row <= bottom && column >= left && column <= right;
}

/** Where a key takes the cursor, if it is one that moves it. */
export function moved(from: Spot, key: string, last: Spot, pageRows: number): Spot | undefined {
  const steps: Partial<Record<string, [rows: number, columns: number]>> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [-Infinity, 0],
    End: [Infinity, 0],
  };
  const step = steps[key];
  const within = (value: number, most: number) => Math.max(0, Math.min(value, most));
  return step && { row: within(from.row + step[0], last.row), column: within(from.column + step[1], last.column) };
}
