import { LRUCache } from 'lru-cache';
import { LineIndex } from '../../common/text';
import type { Jvm } from '../../engine/jvm';
import type { Failure } from '../../engine/protocol';
import { textForFlink } from '../../engine/statementText';
import { statementError } from '../../failures/statementError';
import { directivesOf } from '../directives';
import type { Token } from '../tokens';
import { analyse } from './analysis';
import type { Item } from './dependencies';
import { finding, shifted, type SqlFinding } from './finding';
import { reservedWordAt } from './traps/reservedWord';

const IS_SYNTAX = /SqlParserException|SqlParseException|TokenMgrError/;
const IS_VALIDATION = /ValidationException|CalciteContextException|Cannot find table/;

/** Asks Flink only about what it has not seen in the same surroundings. */
export class Validator {
  private readonly verdicts = new LRUCache<string, { failure: Failure | null; reservedAt?: number }>({ max: 20_000 });

  /** Offsets count from the start of the script. */
  async findings(items: Item[], jvm: Jvm, script: string): Promise<SqlFinding[]> {
    const keyOf = (item: Item) => `${jvm.runtime.key} ${item.key}`;
    const run = { jvm, runtime: jvm.runtime, warehouse: '/warehouse', variables: standInVariables(script) };
    const wanted = new Set(items.filter((item) => !this.verdicts.has(keyOf(item))).map(({ key }) => key));
    for (const { key, needs } of items.toReversed())
      if (wanted.has(key)) for (const each of needs) wanted.add(each.key);
    const asked = items.filter(({ key }) => wanted.has(key));
    const failures =
      asked.length > 0
        ? await jvm.request('check', { statements: asked.map(({ sql }) => textForFlink(sql, run)) })
        : [];
    for (const [at, item] of asked.entries())
      if (!this.verdicts.has(keyOf(item))) this.verdicts.set(keyOf(item), { failure: failures[at] ?? null });

    const lines = new LineIndex(script);
    const broken = new Set<string>();
    const found: SqlFinding[] = [];
    for (const item of items) {
      const verdict = this.verdicts.get(keyOf(item));
      const { statement, needs, isInTheDark, key } = item;
      // What stands on a statement that has failed would only repeat its error.
      const isExcused = needs.some((each) => broken.has(each.key));
      if (verdict?.failure || isExcused) broken.add(key);
      const causes = verdict?.failure?.causes.join('\n') ?? '';
      const isSyntax = IS_SYNTAX.test(causes);
      if (!statement || !verdict?.failure || !(isSyntax || (IS_VALIDATION.test(causes) && !isExcused && !isInTheDark)))
        continue;
      jvm.secrets.learn(statement.text);
      const { code, message, facts } = statementError(verdict, statement, run);
      const offset =
        lines.lineStart(facts.place?.line ?? statement.line) + (facts.place?.column ?? 1) - 1 - statement.start;
      const { tokens } = analyse(statement.text);
      const at = Math.max(
        0,
        tokens.findLastIndex(({ start }) => start <= offset),
      );
      if (isSyntax) verdict.reservedAt ??= await reservedWordNear(at, statement.text, jvm);
      const reserved = tokens[verdict.reservedAt ?? -1];
      const each = reserved
        ? reservedWordAt(reserved)
        : finding('error', code, tokens[at] ?? { start: 0, end: 0 }, message);
      found.push(shifted(each, statement.start));
    }
    return found;
  }
}

/** What is kept is known only in a run. A number fits in most places. */
function standInVariables(script: string): Map<string, string> {
  return new Map(directivesOf(script).flatMap(({ verb, argument }) => (verb === 'keep' ? [[argument, '0']] : [])));
}

/** The index of a word that Flink parses past once it is in backticks; else -1. */
async function reservedWordNear(at: number, sql: string, jvm: Jvm): Promise<number> {
  const { tokens } = analyse(sql);
  const isClause = /^(SELECT|FROM|WHERE|WITH|AS|ON|AND|OR|SET|VALUES|INSERT|CREATE|PRIMARY|NOT|NULL)$/i;
  const suspects = [at, at + 1].filter(
    (index) => index > 0 && tokens[index]?.kind === 'word' && !isClause.test(tokens[index].text),
  );
  const quoting = (index: number) => {
    const { start, end, text } = tokens[index] as Token;
    return `${sql.slice(0, start)}\`${text}\`${sql.slice(end)}`;
  };
  const failures = await jvm.request('check', { statements: suspects.map(quoting) });
  return suspects.find((_, index) => !IS_SYNTAX.test(failures[index]?.causes.join() ?? '')) ?? -1;
}
