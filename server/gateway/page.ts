import type { Cell, Column, Row, RowKind } from '../engine/protocol';
import { describeType, type LogicalType } from './types';

const KINDS = new Map<unknown, RowKind>([
  ['INSERT', '+I'],
  ['UPDATE_BEFORE', '-U'],
  ['UPDATE_AFTER', '+U'],
  ['DELETE', '-D'],
]);

/** One reply to a fetch. */
export interface Page {
  /** Until then it has nothing else, and is asked for again. */
  isReady: boolean;
  isQuery: boolean;
  /** False for the "OK" of a DDL statement. */
  hasContent: boolean;
  jobId?: string;
  columns: Column[];
  rows: Row[];
  /** The token of the next page, unless this is the last. */
  next?: string;
}

interface Reply {
  resultType?: string;
  resultKind?: string;
  isQueryResult?: boolean;
  jobID?: string;
  nextResultUri?: string;
  results?: {
    columns?: { name: string; logicalType: LogicalType }[];
    data?: { kind: unknown; fields: unknown[] }[];
  };
}

const isCell = (field: unknown): field is Cell => field === null || typeof field === 'string';

/**
 * Nothing, if it is not a page in plain text. In that format Flink prints each value itself, as it does embedded.
 * A JSON number may have lost digits by now, so it is never shown.
 */
export function decodePage(reply: unknown): Page | undefined {
  try {
    return pageIn(reply as Reply);
  } catch {
    // A part of it is missing, or is not what it should be.
    return undefined;
  }
}

function pageIn({
  resultType,
  resultKind,
  isQueryResult,
  jobID,
  nextResultUri = '',
  results,
}: Reply): Page | undefined {
  // Of the address only the token is taken: behind a proxy, the rest is wrong.
  const next = resultType === 'EOS' ? undefined : /\/result\/(\d+)/.exec(nextResultUri)?.[1];
  if ((resultType !== 'EOS' && next === undefined) || !/^[\da-f]*$/.test(jobID ?? '')) return undefined;
  const columns = (results?.columns ?? []).map(({ name, logicalType }) => ({ name, type: describeType(logicalType) }));
  const rows: Row[] = [];
  for (const { kind, fields } of results?.data ?? []) {
    const shortKind = KINDS.get(kind);
    if (!shortKind || fields.length !== columns.length || !fields.every(isCell)) return undefined;
    rows.push([shortKind, ...fields]);
  }
  return {
    isReady: resultType !== 'NOT_READY',
    isQuery: isQueryResult === true,
    hasContent: resultKind === 'SUCCESS_WITH_CONTENT',
    jobId: jobID,
    columns,
    rows,
    next,
  };
}
