import { t } from '@vscode/l10n';
import { quotedName } from '../../tokens';
import { finding, replacing, type Sighting, type SqlFinding, type Trap } from '../finding';

interface Form {
  /** It counts where it starts at a token, and so not inside a comment or a string. */
  pattern: RegExp;
  applies?: (statement: Sighting) => boolean;
  message: string;
  /** What Flink takes in its place. */
  flink?: (found: string[], statement: Sighting) => string | undefined;
}

const readsIceberg = ({ read, scope }: Sighting) => read.some((name) => scope.placeOf(name).catalog.type === 'iceberg');
const hint = (key: string, value: string) => `/*+ OPTIONS('${key}' = '${value}') */`;

function atTime([, literal = '']: string[], statement: Sighting): string | undefined {
  const millis = Date.parse(literal.replace(' ', 'T').replace(/ UTC$/, 'Z'));
  return Number.isNaN(millis)
    ? undefined
    : hint(readsIceberg(statement) ? 'as-of-timestamp' : 'scan.timestamp-millis', String(millis));
}

const forms = (): Form[] => [
  {
    pattern: /"([^"\r\n]+)"/g,
    message: t('Trino puts names in double quotes. Flink puts them in backticks, and text in single quotes.'),
    flink: ([, name = '']) => quotedName(name),
  },
  {
    pattern: /\bFOR\s+VERSION\s+AS\s+OF\s+(\d+)/gi,
    message: t("FOR VERSION AS OF is Trino's. Flink reads a snapshot through a hint."),
    flink: ([, id = ''], statement) => hint(readsIceberg(statement) ? 'snapshot-id' : 'scan.snapshot-id', id),
  },
  {
    pattern: /\bFOR\s+TIMESTAMP\s+AS\s+OF\s+TIMESTAMP\s*'([^']*)'/gi,
    message: t("FOR TIMESTAMP AS OF is Trino's. Flink reads an earlier time through a hint."),
    flink: atTime,
  },
  {
    pattern: /\bFOR\s+SYSTEM_TIME\s+AS\s+OF\s+TIMESTAMP\s*'([^']*)'/gi,
    applies: readsIceberg,
    message: t(
      "Iceberg's catalog does not take FOR SYSTEM_TIME AS OF in Flink. Use a hint, with a time at which the table had a snapshot.",
    ),
    flink: atTime,
  },
  {
    pattern: /\bEXECUTE\s+(optimize|expire_snapshots|remove_orphan_files)\b/gi,
    message: t(
      "ALTER TABLE … EXECUTE is Trino's. Flink's SQL cannot compact an Iceberg table; for Paimon, CALL sys.compact.",
    ),
  },
  {
    pattern: /(?<=\bPARTITIONED\s+BY\s*\([^)]{0,200})\b(years?|months?|days?|hours?|bucket|truncate)\s*\([^)]*\)/gi,
    message: t(
      'Flink partitions only by columns, and not by a transform. Add a DATE column and partition by that, or create the table in Trino.',
    ),
  },
  {
    pattern: /\bpartitioning\s*=\s*ARRAY\b/gi,
    message: t(
      "This is Trino's way to partition. Flink takes PARTITIONED BY (column), and options as 'key' = 'value'.",
    ),
  },
];

export const trinoSyntax: Trap = (statement) => {
  const { sql, tokens } = statement;
  if (!/"|\b(FOR|EXECUTE|PARTITION)/i.test(sql)) return [];
  const starts = new Set(tokens.map(({ start }) => start));
  return forms().flatMap(({ pattern, applies, message, flink }) =>
    [...sql.matchAll(pattern)]
      .filter(({ index }) => starts.has(index) && applies?.(statement) !== false)
      .map((found): SqlFinding => {
        const [span, text] = [{ start: found.index, end: found.index + found[0].length }, flink?.(found, statement)];
        const fix = text === undefined ? undefined : replacing(t('Write it for Flink'), span, text);
        return finding('error', 'trino-syntax', span, message, fix);
      }),
  );
};
