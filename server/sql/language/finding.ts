import type { Span } from '../../common/text';
import type { Analysis } from './analysis';
import type { Scope } from './scope';
import type { Vocabulary } from './vocabulary';

export interface Edit extends Span {
  text: string;
}

export interface SqlFix {
  title: string;
  edits: Edit[];
}

export interface SqlFinding extends Span {
  code: string;
  severity: 'error' | 'warning' | 'information';
  message: string;
  fixes: SqlFix[];
  /** The identifier of a connector or format that the project's pom should bring. */
  lacking?: string;
}

/** One statement, and what is known where it stands. */
export interface Sighting extends Analysis {
  sql: string;
  scope: Scope;
  /** Absent until the jars are known, and in an untrusted workspace. */
  vocabulary?: Vocabulary;
  isInProject: boolean;
}

/** Finds one kind of mistake. Its offsets count from the start of the statement. */
export type Trap = (statement: Sighting) => SqlFinding[];

export function finding(
  severity: SqlFinding['severity'],
  code: string,
  { start, end }: Span,
  message: string,
  ...fixes: (SqlFix | false | undefined)[]
): SqlFinding {
  return { severity, code, start, end, message, fixes: fixes.filter((fix) => !!fix) };
}

export const replacing = (title: string, { start, end }: Span, text: string): SqlFix => ({
  title,
  edits: [{ start, end, text }],
});
export const inserting = (title: string, at: number, text: string): SqlFix =>
  replacing(title, { start: at, end: at }, text);

export function shifted(each: SqlFinding, by: number): SqlFinding {
  const move = <T extends Span>(span: T) => ({ ...span, start: span.start + by, end: span.end + by });
  return { ...move(each), fixes: each.fixes.map((fix) => ({ ...fix, edits: fix.edits.map(move) })) };
}
