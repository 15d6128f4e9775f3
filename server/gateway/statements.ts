// The gateway does not say what kind a statement is before it runs it, so these go by its words.

import { WAREHOUSE_VARIABLE, fileUri } from '../engine/warehouse';
import type { Statement } from '../sql/split';
import { codeTokens, opening, tidied } from '../sql/tokens';

const WRITES = /^(INSERT|UPDATE|DELETE|EXECUTE|BEGIN|COMPILE AND EXECUTE)\b/;
const MAKES_TABLE = /^(CREATE (OR REPLACE |TEMPORARY )?|REPLACE )TABLE\b/;
const OF_SESSION = /^(SET .|RESET\b|USE |ADD JAR |(UN)?LOAD MODULE |CREATE CATALOG |(CREATE|ALTER|DROP) TEMPORARY )/;
/** Followed by a name with no dot in it. */
const OF_CURRENT_CATALOG =
  /^(CREATE|ALTER|DROP) (TABLE|VIEW|DATABASE|FUNCTION) (IF (NOT )?EXISTS |(?!IF ))(`[^`]*`|[^ `]+)(?! \.)( |$)/;

/** It starts at most one job, which gives no rows. */
export function isWrite({ text }: Statement): boolean {
  const words = opening(text);
  if (!MAKES_TABLE.test(words)) return WRITES.test(words);
  let depth = 0;
  for (const token of codeTokens(text)) {
    depth += Number(token.text === '(') - Number(token.text === ')');
    if (depth === 0 && token.text.toUpperCase() === 'AS') return true;
  }
  return false;
}

/** An INSERT of literal rows, which ends in streaming mode too. */
export function writesOnlyValues({ text }: Statement): boolean {
  const words = new Set(Array.from(codeTokens(text), (token) => token.text.toUpperCase()));
  return words.has('INSERT') && !words.has('FROM') && !words.has('TABLE');
}

/** What a statement changes, if that may be no more than the session. */
export function reachOf(statement: Statement): 'session' | 'currentCatalog' | undefined {
  const words = opening(statement.text);
  if (isWrite(statement)) return undefined;
  if (OF_SESSION.test(words)) return 'session';
  return OF_CURRENT_CATALOG.test(words) ? 'currentCatalog' : undefined;
}

/** What the gateway is given for a statement. Its lines are those of the file. */
export function textForGateway({ text, members }: Statement, warehouse = ''): string {
  const location = /^[a-z][a-z\d+.-]+:/i.test(warehouse) ? warehouse : fileUri(warehouse);
  const sql = tidied(text).replaceAll(WAREHOUSE_VARIABLE, () => location.replaceAll("'", "''"));
  if (!members) return sql;
  // Sent one by one, a member that fails would leave the session inside the set.
  const [, , , semicolon] = codeTokens(sql);
  const lineBreaks = sql.slice(0, semicolon?.end).replace(/[^\n]/g, '');
  return `EXECUTE STATEMENT SET BEGIN${lineBreaks} ${sql.slice(semicolon?.end)}`;
}
