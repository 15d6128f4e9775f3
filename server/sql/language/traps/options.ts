import { t } from '@vscode/l10n';
import type { Option } from '../../options';
import { quotedText, type Token } from '../../tokens';
import { finding, replacing, type SqlFinding, type Trap } from '../finding';
import { FORMAT_KEY, optionNamed, type OptionSet, optionSetOf } from '../optionSets';
import { nearest, type OptionInfo } from '../vocabulary';

const SHAPES: Partial<Record<string, [RegExp, example: string]>> = {
  Boolean: [/^(true|false)$/i, 'true'],
  Integer: [/^[+-]?\d+$/, '4'],
  Long: [/^[+-]?\d+$/, '4'],
  Double: [/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?[dfDF]?$/i, '0.5'],
  Duration: [
    /^(\d+\s*(d|days?|h|hours?|m|min|minutes?|s|secs?|seconds?|ms|millis?|milliseconds?|[µu]s|micros?|microseconds?|ns|nanos?|nanoseconds?)?|P.+)$/i,
    '10 s',
  ],
  MemorySize: [/^\d+\s*(b|bytes?|[kmgt]b?|(kibi|mebi|gibi|tebi)bytes?)?$/i, '64 mb'],
};

/** What may follow `fields.<column>.` in Paimon. A key that is near one of these, and is none, is a slip. */
const OF_A_FIELD = [
  'aggregate-function',
  'ignore-retract',
  'sequence-group',
  'nested-key',
  'distinct',
  'list-agg-delimiter',
  'default-value',
  'stats-mode',
];

const changeTo = (token: Token, text?: string) =>
  text !== undefined && replacing(t("Change it to '{0}'", text), token, quotedText(text));

export const options: Trap = (statement) => {
  const set =
    statement.vocabulary &&
    statement.options.length > 0 &&
    optionSetOf(statement, statement.scope, statement.vocabulary);
  if (!set) return [];
  // Outside WITH, SET and hints, 'a' = 'b' is a comparison.
  const hints = Array.from(
    statement.sql.matchAll(/\/\*\+[^]*?\*\//g),
    ({ index, 0: hint }) => [index, index + hint.length] as const,
  );
  const isOption = ({ keyToken: { start } }: Option) =>
    (Boolean(statement.subject) && statement.read.length === 0) ||
    statement.head.startsWith('SET ') ||
    hints.some(([from, to]) => from < start && start < to) ||
    (statement.subject?.kind === 'TABLE' &&
      start < (statement.tokens.find(({ text }) => /^SELECT$/i.test(text))?.start ?? 0));
  return statement.options.filter(isOption).flatMap((option) => {
    const known = optionNamed(option.key, set);
    if (!known) return unknownKey(option, set);
    if (option.value.includes('${')) return [];
    const isFactory =
      known.type !== 'Enum' && known.values && (/^(connector|type)$/.test(option.key) || FORMAT_KEY.test(option.key));
    return isFactory ? unknownFactory(option, known.values ?? [], statement.isInProject) : badValue(option, known);
  });
};

function unknownKey({ key, keyToken }: Option, { owner, known, unknownIs, patterned }: OptionSet): SqlFinding[] {
  const [, field, suffix = ''] = (owner === 'Paimon' && /^(fields\..+\.)([^.]+)$/.exec(key)) || [];
  const meantSuffix = OF_A_FIELD.includes(suffix) ? undefined : nearest(suffix, OF_A_FIELD);
  const isFieldSlip = field !== undefined && meantSuffix !== undefined;
  if (!unknownIs || known.length === 0 || (patterned?.test(key) && !isFieldSlip)) return [];
  const meant = isFieldSlip
    ? field + meantSuffix
    : nearest(
        key,
        known.map((option) => option.key),
      );
  const fate =
    unknownIs === 'ignored'
      ? t("{0} has no option '{1}', and will ignore it without a word.", owner, key)
      : t("The connector {0} has no option '{1}', and will refuse it when the table is used.", owner, key);
  return [
    finding(
      'warning',
      'unknown-option',
      keyToken,
      meant ? `${fate} ${t("Did you mean '{0}'?", meant)}` : fate,
      changeTo(keyToken, meant),
    ),
  ];
}

function badValue({ key, value, valueToken }: Option, { type = '', values = [] }: OptionInfo): SqlFinding[] {
  const [shape, example = ''] = SHAPES[type] ?? [];
  const isAllowed =
    type === 'Enum'
      ? values.some((each) => each.toLowerCase() === value.toLowerCase())
      : (shape?.test(value.trim()) ?? true);
  if (isAllowed) return [];
  const message = shape
    ? t("'{0}' takes a value such as '{1}'.", key, example)
    : t("'{0}' takes one of: {1}.", key, values.join(', '));
  return [
    finding(
      'error',
      'bad-option-value',
      valueToken,
      message,
      changeTo(valueToken, nearest(value, type === 'Boolean' ? ['true', 'false'] : values)),
    ),
  ];
}

function unknownFactory({ value, valueToken }: Option, identifiers: string[], isInProject: boolean): SqlFinding[] {
  if (identifiers.includes(value)) return [];
  const message = isInProject
    ? t("The project's pom brings no jar for '{0}'. Those that it has are: {1}.", value, identifiers.join(', '))
    : t("No jar has '{0}'. These are there: {1}.", value, identifiers.join(', '));
  return [
    {
      ...finding(
        'warning',
        'missing-connector',
        valueToken,
        message,
        changeTo(valueToken, nearest(value, identifiers)),
      ),
      lacking: isInProject ? value : undefined,
    },
  ];
}
