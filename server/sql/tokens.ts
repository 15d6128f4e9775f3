export type TokenKind = 'space' | 'comment' | 'string' | 'name' | 'word' | 'symbol';

export interface Token {
  kind: TokenKind;
  text: string;
  start: number;
  end: number;
}

/** Besides white space, what editors and web pages leave in a file unseen. */
const BLANK = String.raw`[\s\u200b\x1a]`;

/** Never fails. A quote or comment that is not closed runs to the end as a symbol, for Flink to refuse. */
const PATTERNS: [TokenKind, RegExp][] = [
  ['space', new RegExp(`${BLANK}+`, 'y')],
  // Flink takes // as well, but not that of a URL in an unquoted SET.
  ['comment', /(?:--|(?<![:/])\/\/)[^\r\n]*|\/\*(?!\+)[^]*?\*\//y],
  ['string', /[eE]'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'|(?:'[^']*')+(?!')/y],
  ['name', /(?:`[^`]*`)+(?!`)|"[^"\r\n]*"/y],
  ['word', /[\p{L}\p{N}_$]+/uy],
  // A hint looks like a comment, but what is between its /*+ and */ is code.
  ['symbol', /\/\*\+|\*\/(?!\*)|(?:['`]|\/\*)[^]*|[^]/uy],
];

export function* tokens(sql: string): Generator<Token> {
  for (let start = 0; start < sql.length;) {
    for (const [kind, pattern] of PATTERNS) {
      pattern.lastIndex = start;
      if (!pattern.test(sql)) continue;
      const end = pattern.lastIndex;
      yield { kind, text: sql.slice(start, end), start, end };
      start = end;
      break;
    }
  }
}

/** The tokens that Flink's grammar sees. */
export function* codeTokens(sql: string): Generator<Token> {
  for (const token of tokens(sql)) if (token.kind !== 'space' && token.kind !== 'comment') yield token;
}

/** The start of a statement in capitals, with one space between tokens, such as `CREATE TABLE IF NOT EXISTS T`. */
export function opening(sql: string, length = 8): string {
  const found: string[] = [];
  for (const token of codeTokens(sql)) if (found.push(token.text.toUpperCase()) === length) break;
  return found.join(' ');
}

export function withoutComments(sql: string): string {
  return mapTokens(sql, ({ kind, text }) => (kind === 'comment' ? ' ' : text));
}

/** The text as a clean file would have it. Every token keeps its line and column. */
export function tidied(sql: string): string {
  const plain = mapTokens(sql, ({ kind, text }) => (kind === 'space' ? text.replace(/[^\r\n\t]/g, ' ') : text));
  return plain.replace(/\r\n?/g, '\n');
}

function mapTokens(sql: string, change: (token: Token) => string): string {
  let changed = '';
  for (const token of tokens(sql)) changed += change(token);
  return changed;
}

export function unquote(literal: string): string {
  return literal.slice(1, -1).replaceAll("''", "'");
}

export const quotedName = (name: string): string => `\`${name.replaceAll('`', '``')}\``;

export const quotedText = (text: string): string => `'${text.replaceAll("'", "''")}'`;
