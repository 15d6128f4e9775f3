import type { Analysis } from './analysis';
import { optionValues, type Scope } from './scope';
import type { OptionInfo, Vocabulary } from './vocabulary';

/** The options that a statement may have. */
export interface OptionSet {
  /** Whose they are, such as Paimon or kafka. */
  owner: string;
  known: OptionInfo[];
  /** What becomes of a key that is not known. Without it, any key may mean something. */
  unknownIs?: 'ignored' | 'refused';
  /** Keys that are made up from a column's name, or are passed on to a library. */
  patterned?: RegExp;
}

const PAIMON_PATTERNS =
  /^(fields|file-index|parquet|orc|avro|csv|json|text|lance|vortex|hadoop|hive|fs|s3a?|oss|rocksdb|schema|log|kafka|properties|iceberg|lakelab|variant|blob|pk-\w+)\.|\.(callback|sink)\..*\.param$|^metadata\.iceberg\.|^(connector|comment|owner|sink\.committer-\w+)$/;
const CONNECTOR_PATTERNS = /^(properties|fields|client|key|value)\.|^(property-version|format|connector)$/;
export const FORMAT_KEY = /^((?:key\.|value\.)?)format$/;

export function optionSetOf(analysis: Analysis, scope: Scope, vocabulary: Vocabulary): OptionSet | undefined {
  const { head, subject, written, read } = analysis;
  const own = optionValues(analysis);
  if (/^(SET|RESET)\b/.test(head)) return { owner: 'Flink', known: vocabulary.group('settings') };
  if (subject?.kind === 'CATALOG') {
    const type = { key: 'type', values: vocabulary.identifiers('catalog') };
    const known =
      own.type === 'paimon' ? vocabulary.group('paimonCatalog') : vocabulary.optionsOf('catalog', own.type ?? '');
    return { owner: own.type ?? '', known: [type, ...known] };
  }
  if (subject?.kind === 'TABLE' && subject.verb !== 'ALTER') {
    return ofTable(
      own.connector ?? (subject.isTemporary ? '' : scope.placeOf(subject.name).catalog.type),
      own,
      vocabulary,
    );
  }
  // The options of a hint, if it is clear whose they are.
  const tables = [subject?.name ?? written ?? [], read].flat().map((name) => scope.find(name));
  const [table] = tables;
  return table && tables.every((each) => each?.connector === table.connector)
    ? ofTable(table.connector, { ...table.options, ...own }, vocabulary)
    : undefined;
}

function ofTable(connector: string, options: Partial<Record<string, string>>, vocabulary: Vocabulary): OptionSet {
  if (connector === 'paimon') {
    return {
      owner: 'Paimon',
      known: vocabulary.group('paimonTable'),
      unknownIs: 'ignored',
      patterned: PAIMON_PATTERNS,
    };
  }
  if (connector === 'iceberg') return { owner: 'Iceberg', known: vocabulary.group('icebergTable') };
  if (connector === 'fluss')
    return {
      owner: 'Fluss',
      known: vocabulary
        .group('flussTable')
        .filter(({ key }) => !/^(server|coordinator|tablet|zookeeper|log|kv|netty)\b/.test(key)),
    };
  const formats = Object.entries(options).flatMap(([key, format = '']) =>
    FORMAT_KEY.test(key) ? { format, prefix: `${FORMAT_KEY.exec(key)?.[1]}${format}.` } : [],
  );
  const ofConnector = vocabulary.optionsOf('connector', connector);
  const known = [
    { key: 'connector', values: vocabulary.identifiers('connector') },
    ...ofConnector.map((option) =>
      FORMAT_KEY.test(option.key) ? { ...option, values: vocabulary.identifiers('format') } : option,
    ),
    ...formats.flatMap(({ format, prefix }) =>
      vocabulary.optionsOf('format', format).map((option) => ({ ...option, key: prefix + option.key })),
    ),
  ];
  // Formats such as Parquet pass their options on, and the filesystem connector leaves its format to them.
  const passedOn = formats
    .filter(({ format }) => vocabulary.optionsOf('format', format).length === 0)
    .map(({ format }) => `|^${format.replace(/\W/g, '.')}\\.`);
  const patterned = new RegExp(
    `${CONNECTOR_PATTERNS.source}|^scan\\.watermark\\.|^source\\.idle|^(sink|scan)\\.parallelism$${passedOn.join('')}`,
  );
  if (connector === 'filesystem') known.push({ key: 'format', values: vocabulary.identifiers('format') });
  return { owner: connector, known, patterned, unknownIs: ofConnector.length > 0 ? 'refused' : undefined };
}

export function optionNamed(key: string, { known }: OptionSet): OptionInfo | undefined {
  return known.find((option) => option.key === key) ?? known.find(({ otherKeys }) => otherKeys?.includes(key));
}
