import { t } from '@vscode/l10n';
import type { Signature } from '../signature';

/** A module of Flink's, or a connector, is missing or doubled. */
export const FLINK_MODULES: Signature[] = [
  {
    code: 'missing-clients',
    text: /No ExecutorFactory found to execute the application/,
    explain: () =>
      t(
        'flink-clients is missing. It holds the executor that runs a job in this JVM. Add it, at the version of the other Flink modules.',
      ),
  },
  {
    code: 'conflicting-planners',
    text: /Multiple factories for identifier 'default' that implement '[\w.]*\.(?:Executor|Planner)Factory'/,
    explain: () => t('There are two planners: flink-table-planner and flink-table-planner-loader. Keep one.'),
  },
  {
    code: 'missing-planner',
    text: /Could not find (?:any factor|a suitable table factory).*table\.delegation\.(?:Executor|Planner)Factory/,
    explain: () =>
      t(
        'The table planner is missing. Add flink-table-planner_2.12, or flink-table-planner-loader with flink-table-runtime.',
      ),
  },
  {
    code: 'missing-planner',
    text: /Could not instantiate the executor\. Make sure a planner/,
    weight: 'hint',
    explain: () =>
      t(
        'Most often the table planner is missing, but this line only wraps the cause. Give the whole trace, with its "Caused by" lines.',
      ),
  },
  {
    code: 'missing-table-runtime',
    missingClass:
      /^org\.apache\.flink\.(?:shaded\.com\.jayway\.|table\.runtime\.)|^org\.codehaus\.(?:janino|commons\.compiler)\./,
    explain: () =>
      t(
        'flink-table-runtime is missing. The planner needs it and the libraries that are shaded into it, and flink-table-planner-loader does not bring it along. Add it, at the version of the planner.',
      ),
  },
  {
    code: 'missing-connector-base',
    missingClass: /^org\.apache\.flink\.connector\.base\./,
    frame: /^org\.apache\.(?:fluss|flink\.(?:streaming\.connectors|connector)\.(?!base|file))/,
    when: (_, { lines }) => !lines.some(({ frames }) => frames.some((frame) => /paimon|iceberg/.test(frame))),
    explain: () =>
      t(
        "flink-connector-base is missing. Connectors such as Kafka's expect a cluster to supply it. Add it, or flink-connector-files, which contains it.",
      ),
  },
  {
    code: 'missing-connector-files',
    missingClass: /^org\.apache\.flink\.connector\.base\./,
    explain: () =>
      t(
        'flink-connector-files is missing. The class is in the package connector.base, but flink-connector-base only leads to the next error, about BulkFormat$RecordIterator. Add flink-connector-files, which contains both.',
      ),
  },
  {
    code: 'missing-connector-files',
    missingClass: /^org\.apache\.flink\.connector\.file\./,
    explain: () =>
      t(
        "flink-connector-files is missing. Paimon's and Iceberg's readers use its types. Add it; flink-connector-base is then redundant.",
      ),
  },
  {
    code: 'missing-connector-files',
    text: /Could not find any factory for identifier 'filesystem'/,
    explain: () => t('The filesystem connector is in flink-connector-files, which is missing. Add it.'),
  },
  {
    code: 'missing-connector',
    text: /Could not find any factory for identifier '([^']+)' that implements '[\w.]*CatalogFactory'/,
    explain: (name) =>
      t(
        "No jar has the catalog type '{0}'. Add its Flink connector, such as paimon-flink-2.2, iceberg-flink-runtime-1.20 or fluss-flink-1.20. The library alone, such as paimon-bundle, is not enough, and Flink passes over a connector that is built for another Flink.",
        name,
      ),
  },
  {
    code: 'missing-connector',
    text: /Could not find any (?:format factory|factory(?=.*FormatFactory)) for identifier '([^']+)'/,
    explain: (name) =>
      t(
        "No jar has the format '{0}'. Check its spelling. Each format is a jar of its own, such as flink-csv or flink-json. If only the packaged jar fails, shading has dropped its service files.",
        name,
      ),
  },
  {
    code: 'missing-connector',
    text: /Could not find any factory for identifier '([^']+)'/,
    explain: (name) =>
      t(
        "No jar has the connector '{0}'. Check its spelling, and add the connector that is built for your Flink. If only the packaged jar fails, shading has dropped its service files.",
        name,
      ),
  },
  {
    code: 'missing-connector',
    text: /Cannot discover a connector using option: 'connector'='([^']+)'/,
    weight: 'hint',
    explain: (name) =>
      t(
        'Most often no jar has the connector \'{0}\', but this line only wraps the cause. Give the whole trace, with its "Caused by" lines.',
        name,
      ),
  },
  {
    code: 'shade-drops-service-files',
    text: /Could not find any factories that implement '[\w.]*(?:DynamicTable\w*|Catalog)Factory'|Could not find a suitable table factory/,
    explain: () =>
      t(
        'Flink finds no factory for this table. If it runs in the editor and fails as a packaged jar, add ServicesResourceTransformer to maven-shade-plugin. Otherwise the connector is missing.',
      ),
  },
  {
    code: 'missing-web-ui',
    text: /flink-runtime-web is not in the classpath/,
    weight: 'harmless',
    explain: () => t('This is harmless unless you want the web UI. For that, add flink-runtime-web.'),
  },
  {
    code: 'missing-web-ui',
    text: /Unable to load requested file \/index\.html/,
    explain: () => t('The cluster runs, but the pages of its web UI are in flink-runtime-web. Add it.'),
  },
  {
    code: 'missing-state-backend',
    text: /Cannot find configured state backend factory class/,
    missingClass: /^org\.apache\.flink\.(?:contrib\.streaming\.state|state\.rocksdb)\./,
    explain: () => t('The state backend is not on the classpath. For RocksDB, add flink-statebackend-rocksdb.'),
  },
  {
    code: 'missing-dropwizard-metrics',
    text: /Cannot load Dropwizard metrics/,
    weight: 'harmless',
    explain: () =>
      t('This is harmless: Iceberg only leaves out some metrics. To have them, add flink-metrics-dropwizard.'),
  },
  {
    code: 'missing-dropwizard-metrics',
    missingClass: /^(?:org\.apache\.flink\.dropwizard|com\.codahale\.metrics)\./,
    explain: () =>
      t("Iceberg's writer needs flink-metrics-dropwizard. Add it, at the version of the other Flink modules."),
  },
  {
    code: 'provided-not-on-classpath',
    missingClass:
      /^org\.apache\.flink\.(?:streaming\.api\.(?:environment\.\w+|datastream\.\w+)|table\.api\.(?:bridge\.\w+\.)?(?:\w*TableEnvironment|EnvironmentSettings)|configuration\.Configuration|api\.common\.(?:serialization|functions|typeinfo)\.\w+)$/,
    explain: () =>
      t(
        'Flink itself is not on the classpath. Its scope is probably provided, which is right for a cluster, and the launcher has left such jars out. Lakelab\'s Run includes them; in IntelliJ, tick "Add dependencies with provided scope".',
      ),
  },
  {
    code: 'provided-not-on-classpath',
    missingClass: /^org\.apache\.flink\./,
    frame: /LauncherHelper\.validateMainClass/,
    explain: () =>
      t(
        "Java could not load the main class, because Flink is not on the classpath. Its scope is probably provided, and the launcher has left such jars out. Lakelab's Run includes them.",
      ),
  },
  {
    code: 'planner-in-job-jar',
    text: /janino\.CompilerFactory cannot be cast to/,
    explain: () =>
      t(
        "Janino is loaded twice, because the planner is both in the job's jar and in Flink's lib folder. Give the planner the provided scope.",
      ),
  },
];
