import { digest } from '../../common/cache';
import type { Statement } from '../split';
import { type Analysis, isName, isWord, nameAt, nameOf } from './analysis';
import type { Scope } from './scope';

const SHAPES_SESSION = /^(USE|SET|RESET|(CREATE|DROP|ALTER) CATALOG)\b/;
/** After one of these, any name may mean something. */
const BRINGS_THE_UNKNOWN = /^(LOAD MODULE|USE MODULES|ADD JAR)\b|^SET 'TABLE\.SQL-DIALECT'/;

/** A statement as Flink is to check it. Its key changes whenever anything that it depends on does. */
export interface Item {
  sql: string;
  key: string;
  needs: Item[];
  /** It may use something that we know nothing of, so only its syntax can be judged. */
  isInTheDark: boolean;
  /** Absent for the definition of a table on disk. */
  statement?: Statement;
}

/** Gathers a script's statements, each with those that it depends on. */
export class Dependencies {
  readonly items: Item[] = [];
  private session: Item[] = [];
  private readonly definitions = new Map<string, Item>();
  private readonly declared = new Set<string>();
  private isDark = false;

  add(statement: Statement, analysis: Analysis, scope: Scope): void {
    const { head, subject, written, read, words, tokens } = analysis;
    const used = [
      subject?.kind === 'TABLE' && (subject.verb !== 'CREATE' || subject.ifNotExists) ? subject.name : [],
      written ?? [],
      read,
    ].flat();
    // Such as those after a comma in FROM, or after LIKE or DESCRIBE.
    const others = tokens
      .flatMap((token, at) => (/^(,|LIKE|DESC|DESCRIBE|IN)$/i.test(token.text) ? (nameAt(tokens, at + 1) ?? []) : []))
      .filter((name) => scope.find(name));
    const tables = [...used, ...others].map((name) => ({ place: scope.placeOf(name), table: scope.find(name) }));
    for (const { table } of tables) if (table?.stored) this.declare(table.name, table.stored.definition);
    const isInTheDark =
      this.isDark ||
      tables.some(({ place, table }) => !table && !place.catalog.isKnown) ||
      (!scope.catalog.isKnown && (words.has('LIKE') || /^(DESC|SHOW|ANALYZE)/.test(head))) ||
      [...words].some((word) => word.includes('$') && !/^EXPR\$/.test(word)) ||
      (head.startsWith('CALL ') ? !isPaimonCall(analysis, scope) : words.has('sys'));
    const needs = [...this.session, ...[...words].flatMap((word) => this.definitions.get(word) ?? [])];
    const item = this.push({ sql: statement.text, needs, isInTheDark, statement });

    this.isDark ||= BRINGS_THE_UNKNOWN.test(head);
    if (SHAPES_SESSION.test(head)) this.session = [item];
    if (!subject || /CATALOG|DATABASE/.test(subject.kind)) return;
    // A function's class is never loaded, so its name stays unknown.
    const defining =
      /TABLE|VIEW/.test(subject.kind) && !head.includes('MATERIALIZED') ? item : { ...item, isInTheDark: true };
    const renamed = tokens.filter((token, at) => isName(token) && isWord(tokens[at - 1], 'TO')).map(nameOf);
    const [name = ''] = subject.name.parts.slice(-1);
    for (const each of [
      name,
      ...renamed,
      ...(subject.kind === 'FUNCTION' ? [name.toLowerCase(), name.toUpperCase()] : []),
    ])
      this.definitions.set(each, defining);
  }

  private declare(name: string, definition?: string): void {
    if (this.declared.has(definition ?? name)) return;
    this.declared.add(definition ?? name);
    const needs = [...this.session, ...[this.definitions.get(name) ?? []].flat()];
    this.definitions.set(name, this.push({ sql: definition ?? 'SELECT 1', needs, isInTheDark: !definition }));
  }

  private push(item: Omit<Item, 'key'>): Item {
    const isInTheDark = item.isInTheDark || item.needs.some((each) => each.isInTheDark && !this.session.includes(each));
    const whole = { ...item, isInTheDark, key: digest([item.sql, item.needs.map(({ key }) => key)]) };
    this.items.push(whole);
    return whole;
  }
}

function isPaimonCall({ tokens }: Analysis, scope: Scope): boolean {
  const parts = tokens
    .slice(
      1,
      tokens.findIndex(({ text }) => text === '('),
    )
    .filter(isName)
    .map(nameOf);
  return scope.placeOf({ parts }).catalog.type === 'paimon';
}
