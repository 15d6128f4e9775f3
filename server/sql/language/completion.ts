import type { Span } from '../../common/text';
import { quotedName, tokens as tokensOf } from '../tokens';
import { isName, isWord, nameAt, nameOf } from './analysis';
import type { Cursor } from './cursor';
import { optionNamed, optionSetOf } from './optionSets';
import type { OptionInfo, Vocabulary } from './vocabulary';
import words from './words.json';

export interface Suggestion {
  kind:
    | 'keyword'
    | 'function'
    | 'catalog'
    | 'database'
    | 'table'
    | 'column'
    | 'procedure'
    | 'argument'
    | 'option'
    | 'value';
  label: string;
  /** If it is not the label. */
  text?: string;
  detail?: string;
  option?: OptionInfo;
}

export interface Completion extends Span {
  /** Best first. */
  suggestions: Suggestion[];
}

const KEYWORDS = words.keywords.split(',');
const RESERVED = new Set([
  ...KEYWORDS.flatMap((each) => each.split(' ')),
  'DEFAULT',
  'USER',
  'VALUE',
  'YEAR',
  'MONTH',
  'DAY',
  'HOUR',
  'METHOD',
  'RESULT',
  'SYSTEM',
  'COUNT',
]);
const SYSTEM_TABLES: Partial<Record<string, string>> = words.systemTables;
const BEFORE_A_TABLE = /^(FROM|JOIN|INTO|OVERWRITE|UPDATE|TABLE|DESC|DESCRIBE|EXISTS)$/i;

const asWritten = (name: string) =>
  /^[\p{L}_][\p{L}\p{N}_$]*$/u.test(name) && !RESERVED.has(name.toUpperCase()) ? name : quotedName(name);
const named = (kind: Suggestion['kind'], names: string[]): Suggestion[] =>
  names.map((label) => ({ kind, label, text: asWritten(label) }));

/** The span is in the script. */
export function complete(script: string, cursor: Cursor, vocabulary?: Vocabulary): Completion {
  const offset = cursor.start + cursor.at;
  const lineStart = script.lastIndexOf('\n', offset - 1) + 1;
  const typed = [...tokensOf(script.slice(Math.min(lineStart, cursor.start), offset))].at(-1) ?? {
    kind: 'space',
    text: '',
  };
  const open = typed.kind === 'symbol' && /^['`]/.test(typed.text) ? typed.text.charAt(0) : '';
  const prefix = open || typed.kind === 'word' ? typed.text : '';
  const rest = open
    ? new RegExp(`^[^${open}\\s]*(?=${open})`).exec(script.slice(offset, offset + 200))?.[0]
    : undefined;
  const before = cursor.tokens.filter(({ end }) => end <= cursor.at - prefix.length);
  const span = { start: offset - prefix.length, end: offset + (rest === undefined ? 0 : rest.length + 1) };
  if (typed.kind === 'comment' || typed.kind === 'string') return { ...span, suggestions: [] };
  if (open === "'")
    return {
      start: span.start + 1,
      end: offset + (rest?.length ?? 0),
      suggestions: vocabulary ? inString(before, cursor, vocabulary) : [],
    };
  const suggestions = inCode(before, prefix.replace('`', ''), cursor, vocabulary);
  return {
    ...span,
    suggestions: open
      ? suggestions
          .filter(({ text }) => text)
          .map((each) => ({ ...each, text: each.text?.replace(/^[^`\s]+/, quotedName) }))
      : suggestions,
  };
}

function inString(before: Cursor['tokens'], cursor: Cursor, vocabulary: Vocabulary): Suggestion[] {
  const [last, key] = before.toReversed();
  const { scope, head } = cursor;
  if (head.startsWith('CALL ')) {
    return scope
      .tablesOf(scope.catalog, scope.database)
      .map((name) => ({ kind: 'table', label: `${scope.database}.${name}` }));
  }
  const set = optionSetOf(cursor, scope, vocabulary);
  if (!set) return [];
  if (last?.text === '=' && key?.kind === 'string') {
    const {
      type,
      values = type === 'Boolean' ? ['true', 'false'] : [],
      defaultValue,
    } = optionNamed(key.text.slice(1, -1), set) ?? {};
    return [...new Set(values.length > 0 || !defaultValue ? values : [defaultValue])].map((label) => ({
      kind: 'value',
      label,
    }));
  }
  const isKey =
    /^(SET|RESET)$/i.test(last?.text ?? '') ||
    (/^[(,]$/.test(last?.text ?? '') && before.some((token) => /^(WITH|OPTIONS|SET|RESET)$/i.test(token.text)));
  const current = new Map(set.known.filter(({ isDeprecated }) => !isDeprecated).map((option) => [option.key, option]));
  return isKey
    ? [...current.values()].map((option) => ({
        kind: 'option',
        label: option.key,
        detail: option.defaultValue,
        option,
      }))
    : [];
}

function inCode(before: Cursor['tokens'], prefix: string, cursor: Cursor, vocabulary?: Vocabulary): Suggestion[] {
  const { scope, head, tokens } = cursor;
  let first = before.length;
  while (before[first - 1]?.text === '.' && isName(before[first - 2])) first -= 2;
  const path = before.slice(first).filter(isName).map(nameOf);
  const introducer = before[first - 1];
  if (isWord(introducer, 'CALL')) {
    return Object.keys(vocabulary?.procedures ?? {}).map((name) => ({
      kind: 'procedure',
      label: path.length > 0 ? name : `sys.${name}`,
    }));
  }
  if (head.startsWith('CALL ')) {
    const name = nameAt(tokens, 1)?.parts.at(-1) ?? '';
    const all = (vocabulary && Object.hasOwn(vocabulary.procedures, name) && vocabulary.procedures[name]) || [];
    return all.map(({ name: label, type, isOptional }) => ({
      kind: 'argument',
      label,
      text: `${quotedName(label)} => `,
      detail: isOptional ? `[${type}]` : type,
    }));
  }
  if (isWord(introducer, 'CATALOG')) return named('catalog', [...scope.catalogs.keys()]);
  if (isWord(introducer, 'USE'))
    return [{ kind: 'keyword', label: 'CATALOG' }, ...named('database', scope.databasesOf(scope.catalog))];
  if (BEFORE_A_TABLE.test(introducer?.text ?? '')) return tablesUnder(path, prefix, cursor);
  if (path.length > 0) return columnsOf(cursor, path.at(-1));
  const keywords = KEYWORDS.map((label): Suggestion => ({ kind: 'keyword', label }));
  const functions = before.length > 0 ? (vocabulary?.functions ?? []) : [];
  return [
    ...columnsOf(cursor),
    ...keywords,
    ...functions.map((name): Suggestion => ({ kind: 'function', label: name.toUpperCase() })),
  ];
}

function tablesUnder(path: string[], prefix: string, { scope }: Cursor): Suggestion[] {
  const ofCatalog = path.length === 1 && scope.catalogs.get(path[0] ?? '');
  if (ofCatalog) return named('database', scope.databasesOf(ofCatalog));
  const { catalog, database } = scope.placeOf({ parts: [...path, ''] });
  const [table = '', system] = prefix.split('$');
  if (system !== undefined)
    return named('table', SYSTEM_TABLES[catalog.type]?.split(',').map((name) => `${table}$${name}`) ?? []);
  const outer =
    path.length > 0
      ? []
      : [...named('database', scope.databasesOf(catalog)), ...named('catalog', [...scope.catalogs.keys()])];
  return [...named('table', scope.tablesOf(catalog, database)), ...outer];
}

/** Of the tables in the statement, or of the one with this name or alias. */
function columnsOf({ scope, read, written, subject, tokens, columns: own }: Cursor, qualifier?: string): Suggestion[] {
  const names = [...read, ...[written ?? [], subject?.verb === 'ALTER' ? subject.name : []].flat()].filter(
    ({ parts, end }) => {
      const alias = tokens.filter(({ start }) => start >= end).find((token) => !isWord(token, 'AS'));
      return qualifier === undefined || parts.at(-1) === qualifier || (isName(alias) && nameOf(alias) === qualifier);
    },
  );
  const columns = new Map(
    [...own, ...names.flatMap((name) => scope.find(name)?.columns ?? [])].map(({ name, type }) => [name, type]),
  );
  return Array.from(columns, ([label, detail]) => ({ kind: 'column', label, text: asWritten(label), detail }));
}
