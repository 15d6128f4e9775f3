import { formatDialect, spark } from 'sql-formatter';
import type { Statement } from '../split';
import { tokens } from '../tokens';
import type { Edit } from './finding';

const more = spark.tokenizerOptions;

/** Spark's is the nearest of the library's dialects. */
const FLINK = {
  ...spark,
  tokenizerOptions: {
    ...more,
    reservedClauses: more.reservedClauses.filter((clause) => !/^(WITH|SET)\b/.test(clause)),
    reservedKeywords: [...more.reservedKeywords, 'WITH', 'SET'],
    identChars: { first: '$', rest: '$' },
    operators: [...(more.operators ?? []), '=>'],
    variableTypes: undefined,
    stringTypes: ["''-qq" as const],
    identTypes: ['``' as const, '""-qq' as const],
  },
};

/** A statement is left as it is unless only its white space would change. */
export function formatStatements(statements: Statement[], tabWidth: number, useTabs: boolean): Edit[] {
  const essence = (sql: string) =>
    JSON.stringify([...tokens(sql)].flatMap(({ kind, text }) => (kind === 'space' ? [] : text.trimEnd())));
  return statements.flatMap(({ text: sql, start }) => {
    try {
      const text = withTightTypes(formatDialect(sql, { dialect: FLINK, tabWidth, useTabs }));
      return text !== sql && essence(text) === essence(sql) ? { start, end: start + sql.length, text } : [];
    } catch {
      return [];
    }
  });
}

/** The library takes the angle brackets of a type for comparisons. */
function withTightTypes(sql: string): string {
  return sql.replace(/\b(ARRAY|MAP|ROW|MULTISET) < /gi, '$1<').replace(/ >(?=[,)\n]| >| NOT\b|$)/gi, '>');
}
