import type { Statement } from './split';
import { codeTokens, opening } from './tokens';

const CREATES = /^CREATE (TABLE|VIEW|DATABASE|FUNCTION) (?:IF NOT EXISTS )?(?:\S+ \. )*(\S+)/;

const wordsOf = (sql: string) => Array.from(codeTokens(sql), ({ text }) => text.toUpperCase().replaceAll('`', ''));

/** The CREATEs that can run on their own: they write no rows, and no later statement drops or alters their object. */
export function harmlessCreates(statements: Statement[]): Set<Statement> {
  const changed = new Set<string>();
  const harmless = new Set<Statement>();
  for (const statement of statements.toReversed()) {
    const head = opening(statement.text, 10).replaceAll('`', '');
    if (/^(DROP|ALTER) /.test(head)) for (const word of head.split(' ')) changed.add(word);
    const [, kind, name = ''] = CREATES.exec(head) ?? [];
    if (kind && !changed.has(name) && !(kind === 'TABLE' && hasQuery(statement))) harmless.add(statement);
  }
  return harmless;
}

/** The AS of a computed column is inside the parentheses. */
function hasQuery({ text }: Statement): boolean {
  let depth = 0;
  return wordsOf(text).some((word) => (depth += Number(word === '(') - Number(word === ')')) === 0 && word === 'AS');
}
