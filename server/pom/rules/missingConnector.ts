import { t } from '@vscode/l10n';
import { isDirect, type Jar } from '../classpath/classpath';
import type { Trait } from '../classpath/traits';
import type { Fix } from '../fixes/change';
import { add, addFlinkModule, available, flinkArtifacts } from '../fixes/remedies';
import { type Patient, usesTables } from '../patient';
import { type Lake, lakeConnectors } from '../releases';
import type { Complaint, Rule } from '../rule';

/** By the identifier that SQL knows them by. */
const MODULES: Record<string, [Trait, module: string]> = {
  kafka: ['kafka', 'flink-connector-kafka'],
  'upsert-kafka': ['kafka', 'flink-connector-kafka'],
  csv: ['csv', 'flink-csv'],
  json: ['json', 'flink-json'],
  'debezium-json': ['json', 'flink-json'],
  'canal-json': ['json', 'flink-json'],
  avro: ['avro', 'flink-avro'],
  parquet: ['parquet', 'flink-parquet'],
};

const CORES: Record<Lake, Trait | undefined> = { paimon: 'paimonCore', iceberg: 'icebergCore', fluss: undefined };

export const missingConnector: Rule = {
  code: 'missing-connector',
  title: 'A connector, catalog or format is missing',
  about: `Flink finds a connector by looking for its factory in the jars. Each is a jar of its own, \`csv\` and \`json\` too. Without
it a statement throws "Could not find any factory for identifier".

Lakelab reports those that SQL in the module's code names. It also reports \`paimon-bundle\` or \`iceberg-core\` without
the connector: those are the libraries alone, and Flink needs \`paimon-flink-2.2\`, say, or \`iceberg-flink-runtime-1.20\`.`,
  concerns: 'lack',
  check(patient) {
    if (!usesTables(patient)) return [];
    return [
      ...(Object.keys(CORES) as Lake[]).flatMap((lake) => missingLake(patient, lake)),
      ...missingModules(patient),
    ];
  },
};

function missingLake(patient: Patient, lake: Lake): Complaint[] {
  const { classpath, usage, flink } = patient;
  const core = CORES[lake] && classpath.supplier(CORES[lake]);
  // Fluss tiers into a lake through its library alone.
  const isWanted = usage
    ? usage.factories.has(lake) || (core && usage.factories.size === 0 && !usage.signs.has(lake))
    : core && isDirect(core) && !classpath.has('fluss');
  if (classpath.has(lake) || !isWanted) return [];
  const candidates = available(patient, lakeConnectors(lake, flink, core?.version));
  return [complaint(patient, lake, core, add(patient, candidates))];
}

function missingModules(patient: Patient): Complaint[] {
  const { classpath, usage } = patient;
  const named = [...(usage?.factories ?? [])].flatMap((identifier) => {
    const [trait, name] = MODULES[identifier] ?? [];
    return trait && name && !classpath.has(trait) ? [{ identifier, name }] : [];
  });
  return [...new Map(named.map((each) => [each.name, each])).values()].map(({ identifier, name }) => {
    const fixes = ['flink-csv', 'flink-json'].includes(name)
      ? addFlinkModule(patient, name)
      : add(patient, flinkArtifacts(patient, name));
    return complaint(patient, identifier, undefined, fixes);
  });
}

function complaint({ classpath }: Patient, identifier: string, core: Jar | undefined, fixes: Fix[]): Complaint {
  const thrown = t(
    "Flink has no jar for '{0}': a statement that uses it will throw \"Could not find any factory for identifier '{0}'\".",
    identifier,
  );
  const why = core
    ? t('{0} is the library alone, without its Flink connector.', core.name)
    : t("SQL in this module's code names it.");
  return { severity: 'error', message: `${thrown} ${why}`, at: core ?? classpath.supplier('tableApi'), fixes };
}
