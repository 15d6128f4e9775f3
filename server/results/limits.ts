import type { Row } from '../engine/protocol';

/** How much of one result is kept. */
export interface Limits {
  rows: number;
  characters: number;
}

export const RESULT_LIMITS: Limits = { rows: 100_000, characters: 32_000_000 };

/** What a cell costs besides its text. */
const CELL_OVERHEAD = 8;

export function weightOf(row: Row): number {
  return row.reduce((sum, cell) => sum + CELL_OVERHEAD + (cell?.length ?? 0), 0);
}
