// What sort of statement it is, as far as its words tell.

import type { Statement } from './split';
import { codeTokens, opening } from './tokens';

const IS_QUERY = /^(SELECT|WITH|VALUES|TABLE|\()/;
const IS_INSERT = /^(EXECUTE |BEGIN )?(INSERT|STATEMENT SET)\b/;

export const isQuery = ({ text }: Statement): boolean => IS_QUERY.test(opening(text));

/** It changes no data. */
export const isLookOnly = (statement: Statement): boolean =>
  isQuery(statement) || /^(SHOW|DESC|DESCRIBE|EXPLAIN|STOP JOB)\b/.test(opening(statement.text));

export const setsSession = ({ text }: Statement): boolean => /^(SET|RESET|USE)\b/.test(opening(text));

/** An INSERT of literal rows. */
export const onlyWrites = ({ text }: Statement): boolean => IS_INSERT.test(opening(text)) && !namesASource(text);

/** An INSERT from other tables, which in streaming mode may never end. */
export const readsAndWrites = ({ text }: Statement): boolean => IS_INSERT.test(opening(text)) && namesASource(text);

function namesASource(sql: string): boolean {
  for (const token of codeTokens(sql)) if (/^(FROM|TABLE)$/i.test(token.text)) return true;
  return false;
}
