/** What a jar can supply, each with the entries that prove it. Rules ask for traits, never for jars by name. */
export const TRAIT_ENTRIES = {
  hadoopCommon: ['org/apache/hadoop/conf/Configuration.class'],
  hadoopHdfs: ['org/apache/hadoop/hdfs/HdfsConfiguration.class'],
  hadoopMapReduce: ['org/apache/hadoop/mapreduce/lib/input/FileInputFormat.class'],
  hadoopRuntime: ['org/apache/hadoop/shaded/com/ctc/wstx/io/InputBootstrapper.class'],
  log4j1: ['org/apache/log4j/Level.class'],
  slf4j1Binding: ['org/slf4j/impl/StaticLoggerBinder.class'],
  slf4j2Binding: ['META-INF/services/org.slf4j.spi.SLF4JServiceProvider'],
  streamingApi: ['org/apache/flink/streaming/api/environment/StreamExecutionEnvironment.class'],
  tableApi: ['org/apache/flink/table/api/TableEnvironment.class'],
  clients: ['org/apache/flink/client/deployment/executors/LocalExecutorFactory.class'],
  planner: [
    'org/apache/flink/table/planner/delegation/DefaultExecutorFactory.class',
    'org/apache/flink/table/planner/delegation/BlinkExecutorFactory.class',
    'org/apache/flink/table/executor/StreamExecutorFactory.class',
  ],
  plannerLoader: ['org/apache/flink/table/planner/loader/DelegateExecutorFactory.class'],
  tableRuntime: ['org/apache/flink/table/runtime/generated/CompileUtils.class'],
  connectorBase: ['org/apache/flink/connector/base/source/reader/SingleThreadMultiplexSourceReaderBase.class'],
  connectorFiles: ['org/apache/flink/connector/file/src/reader/BulkFormat$RecordIterator.class'],
  webUi: ['org/apache/flink/runtime/webmonitor/WebSubmissionExtension.class'],
  rocksDb: [
    'org/apache/flink/contrib/streaming/state/RocksDBStateBackend.class',
    'org/apache/flink/state/rocksdb/EmbeddedRocksDBStateBackend.class',
  ],
  dropwizard: ['org/apache/flink/dropwizard/metrics/DropwizardHistogramWrapper.class'],
  csv: ['org/apache/flink/formats/csv/CsvFormatFactory.class'],
  json: ['org/apache/flink/formats/json/JsonFormatFactory.class'],
  avro: ['org/apache/flink/formats/avro/AvroFormatFactory.class'],
  parquet: ['org/apache/flink/formats/parquet/ParquetFileFormatFactory.class'],
  kafka: ['org/apache/flink/streaming/connectors/kafka/table/KafkaDynamicTableFactory.class'],
  paimonCore: ['org/apache/paimon/table/FileStoreTable.class'],
  paimon: ['org/apache/paimon/flink/FlinkCatalogFactory.class'],
  icebergCore: ['org/apache/iceberg/BaseTable.class'],
  iceberg: ['org/apache/iceberg/flink/FlinkCatalogFactory.class'],
  fluss: [
    'org/apache/fluss/flink/catalog/FlinkCatalogFactory.class',
    'com/alibaba/fluss/flink/catalog/FlinkCatalogFactory.class',
  ],
} satisfies Record<string, string[]>;

export type Trait = keyof typeof TRAIT_ENTRIES;

export function traitsOfEntries(entries: string[]): Trait[] {
  const present = new Set(entries);
  const traits = Object.keys(TRAIT_ENTRIES) as Trait[];
  return traits.filter((trait) => TRAIT_ENTRIES[trait].some((entry) => present.has(entry)));
}
