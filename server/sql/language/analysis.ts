// What can be told of a statement from its tokens alone. It is tolerant: whether it is valid is for Flink to say.

import { LRUCache } from 'lru-cache';
import { type Option, optionsOf } from '../options';
import { codeTokens, type Token } from '../tokens';

/** A dotted name, such as catalog.db.table. */
export interface Name {
  parts: string[];
  start: number;
  end: number;
}

export interface Column {
  name: string;
  type: string;
}

/** Offsets count from the start of the statement. */
export interface Analysis {
  tokens: Token[];
  /** Its first words, in capitals. */
  head: string;
  /** What it creates, alters or drops. */
  subject?: { verb: string; kind: string; name: Name; isTemporary: boolean; ifNotExists: boolean };
  columns: Column[];
  hasKey: boolean;
  /** The columns by which a stream can be sorted. */
  timeColumns: string[];
  options: Option[];
  written?: Name;
  read: Name[];
  /** Every word or quoted name in it. */
  words: Set<string>;
}

const SUBJECT =
  /^(CREATE|ALTER|DROP|REPLACE) (?:OR (?:REPLACE|ALTER) )?(TEMPORARY )?(?:SYSTEM |MATERIALIZED )?(CATALOG|DATABASE|TABLE|VIEW|FUNCTION|MODEL) (IF (?:NOT )?EXISTS )?/;
const WRITE = /^(?:EXECUTE )?(?:INSERT (?:INTO|OVERWRITE)(?: TABLE)?|UPDATE|DELETE FROM|TRUNCATE TABLE) /;
const NOT_A_COLUMN = /^(PRIMARY|CONSTRAINT|WATERMARK|UNIQUE)$/i;

const analyses = new LRUCache<string, Analysis>({
  maxSize: 4 * 2 ** 20,
  sizeCalculation: (_, sql) => sql.length + 1,
  memoMethod: (sql) => analyseAnew(sql),
});

export const analyse = (sql: string): Analysis => analyses.memo(sql);

export const isWord = (token: Token | undefined, word: string): boolean =>
  token?.kind === 'word' && token.text.toUpperCase() === word;
export const isName = (token?: Token): token is Token => token?.kind === 'word' || token?.kind === 'name';
export const nameOf = ({ kind, text }: Token): string =>
  kind === 'name' ? text.slice(1, -1).replaceAll('``', '`') : text;

export function nameAt(tokens: Token[], at: number): Name | undefined {
  const parts: Token[] = [];
  for (let next = at; isName(tokens[next]) && (next === at || tokens[next - 1]?.text === '.'); next += 2)
    parts.push(tokens[next] as Token);
  const [first, last] = [parts[0], parts.at(-1)];
  return first && last && { parts: parts.map(nameOf), start: first.start, end: last.end };
}

/** For each token, how many parentheses are open before it. A closing one is outside. */
export function depthsOf(tokens: Token[]): number[] {
  let depth = 0;
  return tokens.map(({ text }) => (text === '(' ? depth++ : text === ')' ? --depth : depth));
}

function analyseAnew(sql: string): Analysis {
  const tokens = [...codeTokens(sql)];
  const head = tokens
    .slice(0, 12)
    .map(({ text }) => text.toUpperCase())
    .join(' ');
  const nameAfter = (prefix = '') => (prefix ? nameAt(tokens, prefix.split(' ').length - 1) : undefined);
  const [prefix, verb = '', temporary, kind = '', condition = ''] = SUBJECT.exec(`${head} `) ?? [];
  const name = nameAfter(prefix);
  const subject = name && { verb, kind, name, isTemporary: Boolean(temporary), ifNotExists: condition.includes('NOT') };
  const entries = subject && kind === 'TABLE' ? entriesAfter(name, tokens, verb) : [];
  const written = nameAfter(WRITE.exec(head)?.[0]);
  const introduces = (token: Token) => ['FROM', 'JOIN', 'TABLE'].some((word) => isWord(token, word));
  const named = tokens.flatMap((token, at) => (introduces(token) ? (nameAt(tokens, at + 1) ?? []) : []));
  return {
    tokens,
    head,
    subject,
    columns: entries.flatMap(([first, second, ...rest]) =>
      isName(first) && second && !NOT_A_COLUMN.test(first.text)
        ? { name: nameOf(first), type: sql.slice(second.start, (rest.at(-1) ?? second).end) }
        : [],
    ),
    hasKey: tokens.some((token, at) => isWord(token, 'PRIMARY') && isWord(tokens[at + 1], 'KEY')),
    timeColumns: entries
      .flatMap(
        ([first, , third]) =>
          (isWord(first, 'WATERMARK') ? third : isWord(third, 'PROCTIME') ? first : undefined) ?? [],
      )
      .map(nameOf),
    options: optionsOf(sql),
    written,
    read: named.filter(({ start }) => start !== written?.start && start !== name?.start),
    words: new Set(tokens.filter(isName).map(nameOf)),
  };
}

/** The column definitions of a CREATE TABLE, or those that an ALTER TABLE adds. */
function entriesAfter(name: Name, all: Token[], verb: string): Token[][] {
  const rest = all.filter(({ start }) => start >= name.end);
  const tokens = verb === 'ALTER' ? (isWord(rest[0], 'ADD') ? rest.slice(1) : []) : rest;
  if (tokens[0]?.text !== '(') return verb === 'ALTER' ? [tokens] : [];
  const entries: Token[][] = [[]];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    const opensType = token.text === '<' && /^(ARRAY|MAP|ROW|MULTISET)$/i.test(tokens[at - 1]?.text ?? '');
    if (token.text === '(' || opensType) depth++;
    else if (
      token.text === ')' ||
      (token.text === '>' && depth > 1 && !entries.at(-1)?.some((each) => isWord(each, 'AS')))
    )
      depth--;
    if (depth === 0) break;
    if (depth === 1 && token.text === ',') entries.push([]);
    else if (at > 0) entries.at(-1)?.push(token);
  }
  return entries;
}
