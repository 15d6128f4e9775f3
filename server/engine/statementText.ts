import { LineIndex, type Position, type Span } from '../common/text';
import { optionsOf } from '../sql/options';
import { opening, tidied, type Token, tokens } from '../sql/tokens';
import type { SqlRun } from './run';
import { fileUri, linkTo, WAREHOUSE_VARIABLE } from './warehouse';

export type Surroundings = Pick<SqlRun, 'warehouse' | 'variables' | 'runtime' | 'jvm'>;
type Edit = Span & { text: string };

/** What Flink is given for a statement. Its lines are those of the file. */
export function textForFlink(statement: string, run: Surroundings): string {
  const sql = tidied(statement);
  return edited(sql, editsFor(sql, run));
}

/** With its variables replaced, and nothing else. */
export function filledIn(sql: string, run: Surroundings): string {
  return edited(sql, variableEdits(sql, run));
}

function edited(sql: string, edits: Edit[]): string {
  return edits.reduceRight((done, { start, end, text }) => done.slice(0, start) + text + done.slice(end), sql);
}

/** Where a place in what Flink was given is in the statement. Nothing, if it is past the end. */
export function positionAsWritten(place: Position, statement: string, run: Surroundings): Position | undefined {
  const sql = tidied(statement);
  let offset = new LineIndex(textForFlink(statement, run)).lineStart(place.line) + place.column - 1;
  for (const { start, end, text } of editsFor(sql, run)) {
    if (offset > start) offset = Math.max(start, offset - text.length + (end - start));
  }
  return offset > sql.length ? undefined : new LineIndex(sql).positionAt(offset);
}

/** In the order of the text. */
function editsFor(sql: string, run: Surroundings): Edit[] {
  const edits = variableEdits(sql, run);
  // A project may have a core-site.xml among its resources.
  return run.runtime.project ? edits : [...edits, ...withoutHadoopDefaults(sql)].sort((a, b) => a.start - b.start);
}

/** A value stays a value: outside quotes, any but a number gets its own. An unknown name stays as it is. */
function variableEdits(sql: string, run: Surroundings): Edit[] {
  if (!sql.includes('${')) return [];
  const warehouse = fileUri(warehouseFor(sql, run));
  const rest = tokens(sql);
  let around: Token | undefined;
  return [...sql.matchAll(/\$\{(\w+)\}/g)].flatMap(({ 0: variable, 1: name = '', index: start }) => {
    while ((around?.end ?? 0) <= start) around = rest.next().value as Token;
    const value = name === 'warehouse' ? warehouse : run.variables?.get(name);
    if (value === undefined || around?.kind === 'comment') return [];
    const escaped = value.replaceAll("'", "''");
    const isBare = around?.kind === 'string' || name === 'warehouse' || /^\d+(\.\d+)?$/.test(value);
    const text = around?.kind === 'name' ? value.replace(/[`"]/g, '$&$&') : isBare ? escaped : `'${escaped}'`;
    return { start, end: start + variable.length, text };
  });
}

/** Paimon 1 percent-encodes its warehouse, and so would put the tables in a folder such as `My%20Files`, beside ours. */
function warehouseFor(sql: string, { warehouse, runtime, jvm }: Surroundings): string {
  const isEncoded = /^[01]\./.test(runtime.versions.paimon ?? '') && /[\s"#%<>?[\]^`{|}]/.test(warehouse);
  if (!isEncoded || !sql.includes(WAREHOUSE_VARIABLE) || !optionsOf(sql).some(({ value }) => value === 'paimon'))
    return warehouse;
  return linkTo(warehouse, jvm.scratch);
}

/**
 * Paimon copies Hadoop's thousand default settings into every task of every job, which is a quarter of a small
 * statement's time. A catalog in a local folder never reads them.
 */
function withoutHadoopDefaults(sql: string): Edit[] {
  if (!opening(sql).startsWith('CREATE CATALOG ')) return [];
  const options = optionsOf(sql);
  const isPlain = ({ key, value }: { key: string; value: string }) =>
    (key === 'type' && value === 'paimon') ||
    (key === 'metastore' && value === 'filesystem') ||
    (key === 'warehouse' && (/^(file:)?\//.test(value) || value.startsWith(WAREHOUSE_VARIABLE)));
  const end = options.at(-1)?.valueToken.end;
  if (!end || !options.every(isPlain) || !options.some(({ key }) => key === 'type')) return [];
  return [{ start: end, end, text: ", 'hadoop-load-default-config' = 'false'" }];
}
