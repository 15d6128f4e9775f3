import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import { LineIndex, type Position, type Span } from '../common/text';
import { codeTokens, opening, type Token } from './tokens';

/** Where it starts is where its first token does: comments before it are not part of it. */
export interface Statement extends Position {
  /** Without the semicolon. */
  text: string;
  start: number;
  /** After the semicolon, if there is one. */
  end: number;
  /** The statements between `BEGIN STATEMENT SET;` and `END;`, which Flink leaves to its client to gather. */
  members?: Statement[];
  /** Set on such a statement set when its END is missing. */
  isUnclosed?: boolean;
}

/** The statements of a script, or of a span of it. Their places are those in the whole script. */
export function splitStatements(script: string, span: Span = { start: 0, end: script.length }): Statement[] {
  const lines = new LineIndex(script);
  const statement = (start: number, textEnd: number, end: number): Statement => ({
    ...lines.positionAt(start),
    text: script.slice(start, textEnd),
    start,
    end,
  });
  const pieces = splitAtSemicolons(script.slice(span.start, span.end));
  const flat = pieces.map(({ start, textEnd, end }) =>
    statement(span.start + start, span.start + textEnd, span.start + end),
  );
  return gatherStatementSets(flat, script);
}

function splitAtSemicolons(sql: string): (Span & { textEnd: number })[] {
  const pieces: (Span & { textEnd: number })[] = [];
  let start: number | undefined;
  let recent: Token[] = [];
  // Between STATEMENT SET BEGIN and its END, semicolons belong to the one statement.
  let inSet = false;
  for (const token of codeTokens(sql)) {
    const before = recent.at(-1);
    if (token.text === ';' && !inSet) {
      if (start !== undefined && before) pieces.push({ start, textEnd: before.end, end: token.end });
      [start, recent] = [undefined, []];
      continue;
    }
    start ??= token.start;
    recent = [...recent.slice(-2), token];
    if (is(token, 'BEGIN')) inSet ||= is(recent[0], 'STATEMENT') && is(before, 'SET');
    // Any other END is that of a CASE.
    if (is(token, 'END') && (is(before, ';') || is(before, 'BEGIN'))) inSet = false;
  }
  const last = recent.at(-1);
  return start !== undefined && last ? [...pieces, { start, textEnd: last.end, end: last.end }] : pieces;
}

function is(token: Token | undefined, text: string): boolean {
  return token?.text.length === text.length && token.text.toUpperCase() === text;
}

function gatherStatementSets(flat: Statement[], script: string): Statement[] {
  const gathered: Statement[] = [];
  for (const statement of flat) {
    const set = gathered.at(-1);
    const words = opening(statement.text, 4);
    if (set?.isUnclosed) {
      set.text = script.slice(set.start, statement.start + statement.text.length);
      set.end = statement.end;
      if (words === 'END') delete set.isUnclosed;
      else set.members?.push(statement);
    } else {
      gathered.push(words === 'BEGIN STATEMENT SET' ? { ...statement, members: [], isUnclosed: true } : statement);
    }
  }
  return gathered;
}

/** The statement that a cursor is in, or has just ended on the same line; else the next, or the last. */
export function statementAt(statements: Statement[], script: string, offset: number): Statement | undefined {
  const before = statements.findLast(({ start }) => start <= offset);
  if (before && !/[\r\n]/.test(script.slice(before.end, offset))) return before;
  return statements.find(({ start }) => start > offset) ?? before;
}

/** For a launch that names a line. */
export function statementOnLine(text: string, line: number): Statement {
  const index = new LineIndex(text);
  const found = splitStatements(text).find(({ end }) => end > index.lineStart(line));
  if (found && found.line <= line) return found;
  throw new LakelabError('no-statement', t('No statement is on line {0}. Check "line".', line), { blame: 'setup' });
}
