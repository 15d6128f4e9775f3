import type { Cell } from '../engine/protocol';

const EXACT = /^(TINYINT|SMALLINT|INT|INTEGER|BIGINT|DECIMAL)\b/i;
const APPROXIMATE = /^(FLOAT|REAL|DOUBLE)\b/i;

export function isNumeric(type: string): boolean {
  return EXACT.test(type) || APPROXIMATE.test(type);
}

/** Orders the cells of a column of this type. NULL is the smallest, as in Flink. */
export function cellOrder(type: string): (a: Cell, b: Cell) => number {
  const order = EXACT.test(type) ? compareExact : APPROXIMATE.test(type) ? compareApproximate : compareText;
  return (a, b) => (a === null || b === null ? Number(b === null) - Number(a === null) : order(a, b));
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The cells of one column have the same number of decimals, so of two with the same sign the longer is the larger. */
function compareExact(a: string, b: string): number {
  const sign = a.startsWith('-') ? -1 : 1;
  if (a.startsWith('-') !== b.startsWith('-')) return sign;
  return sign * (a.length - b.length || compareText(a, b));
}

/** NaN is the largest, as in Java. */
function compareApproximate(a: string, b: string): number {
  return Number(a === 'NaN') - Number(b === 'NaN') || Number(a) - Number(b) || 0;
}
