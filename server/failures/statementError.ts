import { t } from '@vscode/l10n';
import { asLakelabError, LakelabError, type Place } from '../common/errors';
import { LineIndex, type Position } from '../common/text';
import { type Failure, JavaException } from '../engine/protocol';
import type { SqlRun } from '../engine/run';
import { positionAsWritten, type Surroundings } from '../engine/statementText';
import type { Statement } from '../sql/split';
import { codeTokens, opening } from '../sql/tokens';
import { explained } from './explain';
import { javaError } from './rootCause';

/** What an input method for Chinese, or a word processor, gives for each. */
const LOOKALIKES: Record<string, string> = {
  '；': ';',
  '，': ',',
  '（': '(',
  '）': ')',
  '‘': "'",
  '’': "'",
  '“': "'",
  '”': "'",
  '＝': '=',
};

/** Whatever a statement failed with, as an error at the right place in its file. */
export function statementError(
  problem: unknown,
  statement: Statement,
  run: Surroundings & Pick<SqlRun, 'file'>,
): LakelabError {
  const inFile = ({ line, column }: Position): Place => ({
    file: run.file,
    line: statement.line + line - 1,
    column: line === 1 ? statement.column + column - 1 : column,
  });
  const start = { line: 1, column: 1 };
  if (!hasFailure(problem)) {
    const error = asLakelabError(problem);
    return error.facts.place ? error : error.at(inFile(start));
  }
  const { failure } = problem;
  const error = javaError(
    problem instanceof JavaException ? 'statement-failed' : 'invalid-sql',
    failure,
    run.jvm.secrets,
  );
  if (isAlreadyExists(problem) && /^CREATE (?!.*IF NOT EXISTS)/.test(opening(statement.text))) {
    const message = t('{0}. Add IF NOT EXISTS to keep it, or drop it first.', error.message.replace(/\.$/, ''));
    return new LakelabError('already-exists', message, { ...error.facts, place: inFile(start) });
  }
  const slip = error.code === 'invalid-sql' ? typingSlip(statement.text) : undefined;
  if (slip) {
    const place = inFile(new LineIndex(statement.text).positionAt(slip.offset));
    return new LakelabError(error.code, slip.message, { ...error.facts, place });
  }
  const place = inFile((error.code === 'invalid-sql' && positionIn(failure, statement, run)) || start);
  const advised = withNextStep(error.message, statement) ?? sinkMismatchIn(error.message);
  return advised
    ? new LakelabError(error.code, advised, { ...error.facts, place })
    : explained(error, run.runtime).at(place);
}

export function isAlreadyExists(problem: unknown): boolean {
  if (problem instanceof LakelabError) return problem.code === 'already-exists';
  return (
    hasFailure(problem) &&
    problem.failure.causes.some((cause) =>
      /AlreadyExistException|already exists|Schema in filesystem exists/.test(cause),
    )
  );
}

export function unclosedStatementSet(): LakelabError {
  const message = t('This statement set has no end. Add "END;" after its last INSERT.');
  return new LakelabError('invalid-sql', message, { blame: 'input' });
}

/** For the messages that mislead in a script, or leave out what to do there. */
function withNextStep(message: string, { text }: Statement): string | undefined {
  const inMode = (mode: string) => t('{0} First run: {1}', message, `SET 'execution.runtime-mode' = '${mode}';`);
  if (/^Querying an unbounded table .* in batch mode/.test(message)) return inMode('streaming');
  if (/is not supported for streaming mode/.test(message)) return inMode('batch');
  if (/^Could not execute CREATE CATALOG FUNCTION.*\(UnsupportedOperationException\)$/.test(message))
    return t('This catalog cannot keep functions. Write CREATE TEMPORARY FUNCTION.');
  if (/Non-query expression encountered/.test(message))
    return t('No statement starts like this. Check its spelling, or put -- before it if it is a comment.');
  if (/^TokenMgrError: Lexical error/.test(message))
    return t("This character is not SQL. Put text in '…', a name in `…`, and a comment after --.");
  if (!message.startsWith('Unsupported SQL query!')) return undefined;
  return opening(text) === 'END'
    ? t('This END closes nothing. Remove it, or run it together with its "BEGIN STATEMENT SET;".')
    : t('Flink knows this statement, but cannot run it embedded. Remove it.');
}

/** These two are the runner's own, from DryRun.java, which has no translations. */
function sinkMismatchIn(message: string): string | undefined {
  const counts = /^Different number of columns\. The query has (\d+), and the table has (.*)\.$/.exec(message);
  if (counts) return t('Different number of columns. The query has {0}, and the table has {1}.', ...counts.slice(1));
  const types = /^Incompatible types for sink column '(.*)'\. The query gives (.*), and the table takes (.*)\.$/.exec(
    message,
  );
  if (!types) return undefined;
  return t(
    "Incompatible types for sink column '{0}'. The query gives {1}, and the table takes {2}.",
    ...types.slice(1),
  );
}

function hasFailure(problem: unknown): problem is { failure: Failure } {
  return typeof problem === 'object' && problem !== null && 'failure' in problem;
}

function positionIn({ causes }: Failure, { text }: Statement, run: Surroundings): Position | undefined {
  const [, line, column] = /\b(?:[Aa]t|From) line (\d+), column (\d+)/.exec(causes.join('\n')) ?? [];
  if (!line) return undefined;
  // A place past the end is one in a view that the statement reads.
  return positionAsWritten({ line: Math.max(1, Number(line)), column: Math.max(1, Number(column)) }, text, run);
}

/** Flink's own message for these points at the wrong place, or spells the character as an escape. */
function typingSlip(sql: string): { offset: number; message: string } | undefined {
  for (const { kind, text, start: offset } of codeTokens(sql)) {
    if (kind !== 'symbol') continue;
    const plain = LOOKALIKES[text];
    if (plain) return { offset, message: t('{0} is not SQL punctuation. Type {1} in its place.', text, plain) };
    const opener = /^(['`]|\/\*(?!\+))/.exec(text)?.[0];
    if (opener) return { offset, message: t('This {0} is never closed. Close it, or the one before it.', opener) };
  }
  return undefined;
}
