import { t } from '@vscode/l10n';
import { minorOf } from '../../toolchain/stack';
import { isDirect, type Jar } from '../classpath/classpath';
import { available, flinkArtifacts, replace } from '../fixes/remedies';
import { mayUse, type Patient } from '../patient';
import * as releases from '../releases';
import { type Complaint, errorIf, type Rule } from '../rule';

/** The modules that call deep into each other. A format or a connector keeps to public interfaces. */
const ENGINE =
  /^flink-(core|clients|runtime|streaming-java|table-(common|api-java(-bridge)?|planner(-loader)?|runtime))(_|$)/;
const PLANNING = /^flink-table-(api-java|planner(-loader)?|runtime)(_|$)/;

const differInMajor = (one: string, other: string) => one[0] !== other[0];

export const flinkVersionMismatch: Rule = {
  code: 'flink-version-mismatch',
  title: 'A jar is for another Flink',
  about: `Flink's modules are built to run with each other at one version, so drive them all from one property. A mix shows as
\`NoSuchMethodError\`, \`NoSuchFieldError\` or \`NoClassDefFoundError\` for a Flink class, or for Flink's shaded Guava.

Connectors have versions of their own, and name the Flink that they were built for:

| Connector | For Flink 1.20 |
| --- | --- |
| Paimon, Iceberg, Fluss | In the artifactId: \`paimon-flink-1.20\` |
| Kafka, JDBC and others | At the end of the version: \`3.4.0-1.20\` |

Flink 2 removed interfaces that connectors for Flink 1 use, so that mix is an error. A connector for a neighbouring
minor version often works, and is a warning. The planner, the table runtime and the Table API must share a minor version.`,
  concerns: 'run',
  check(patient) {
    if (!patient.flink) return [];
    return patient.classpath.jars.flatMap(
      (jar) => mixedModule(patient, jar) ?? lakeConnector(patient, jar) ?? otherConnector(patient, jar) ?? [],
    );
  },
};

function mixedModule(patient: Patient, jar: Jar): Complaint | undefined {
  const { flink, classpath } = patient;
  if (!releases.isCoreModule(jar) || !releases.isKnownVersion(jar.version) || jar.version === flink) return undefined;
  const isPatch = minorOf(jar.version) === minorOf(flink);
  // What a stray module brings goes with it.
  const comesWithStray = classpath.jars.some(
    (other) =>
      isDirect(other) && other.via === jar.via && releases.isCoreModule(other) && other.version === jar.version,
  );
  if (!isDirect(jar) && (comesWithStray || isPatch || !ENGINE.test(jar.name))) return undefined;
  if (releases.absence(jar.name, flink)) return undefined;

  const willFail =
    ENGINE.test(jar.name) && (differInMajor(jar.version, flink) || (!isPatch && splitsEngine(patient, jar)));
  const mix = t('{0} is at {1}, and the rest of Flink at {2}.', jar.name, jar.version, flink);
  const outcome = willFail
    ? t(
        'Creating the environment or running a job will throw NoClassDefFoundError or NoSuchMethodError for a Flink class.',
      )
    : t('That may work, but Flink is built and tested only with all its modules at one version.');
  const fixes = replace(jar, flinkArtifacts(patient, jar.name));
  return { severity: isPatch ? 'information' : errorIf(willFail), message: `${mix} ${outcome}`, at: jar, fixes };
}

/** Whether a module of another minor version fails. Some do only through what they bring, if Maven takes their copy. */
function splitsEngine({ classpath, flink }: Patient, jar: Jar): boolean {
  const brings = (name: string) => {
    const brought = classpath.named(name);
    return brought?.via === jar.via && brought.version === jar.version;
  };
  return PLANNING.test(jar.name) || brings('flink-table-api-java') || (flink.startsWith('1.') && brings('flink-core'));
}

function lakeConnector(patient: Patient, jar: Jar): Complaint | undefined {
  const { flink } = patient;
  const connector = releases.asLakeConnector(jar);
  if (!connector) return undefined;
  const fixes = replace(jar, available(patient, releases.lakeConnectors(connector.lake, flink, jar.version)));
  if (connector.flinkMinor !== minorOf(flink)) {
    return builtForOther(patient, jar, connector.flinkMinor, mayUse(patient, connector.lake), fixes);
  }
  const broken = releases.brokenPair(jar);
  const message = broken && t('{0} {1} has a known fault: a job can throw {2}.', jar.name, jar.version, broken.throws);
  return message ? { severity: 'warning', message, at: jar, fixes } : undefined;
}

function otherConnector(patient: Patient, jar: Jar): Complaint | undefined {
  if (jar.group !== releases.FLINK_GROUP || !isDirect(jar) || !/^flink-(sql-)?connector-/.test(jar.name))
    return undefined;
  // One that is older than its connector's independence has Flink's own version.
  const builtFor = /^\d+\.\d+\.\d+-(\d\.\d+)$/.exec(jar.version)?.[1] ?? /^(1\.\d\d)\.\d+$/.exec(jar.version)?.[1];
  if (!builtFor || builtFor === minorOf(patient.flink) || releases.isCoreModule(jar)) return undefined;
  const isExternalised = releases.externalisedVersions(jar.name, patient.flink) !== undefined;
  const candidates = isExternalised || /-kafka|-jdbc/.test(jar.name) ? flinkArtifacts(patient, jar.name) : [];
  if (candidates.some(({ version }) => version === jar.version)) return undefined;
  // Kafka's connector for Flink 2 still loads on the last Flink 1.
  const needsFlink1 = builtFor.startsWith('1.') && jar.traits.includes('kafka') && mayUse(patient, 'kafka');
  return builtForOther(patient, jar, builtFor, needsFlink1, replace(jar, candidates));
}

function builtForOther(
  { flink }: Patient,
  jar: Jar,
  builtFor: string,
  isTiedToMajor: boolean,
  fixes: Complaint['fixes'],
): Complaint {
  const willFail = isTiedToMajor && differInMajor(builtFor, flink);
  const mix = t(
    '{0} {1} is built for Flink {2}, and this project has Flink {3}.',
    jar.name,
    jar.version,
    builtFor,
    flink,
  );
  const outcome = willFail
    ? t(
        'The program will throw NoClassDefFoundError or NoSuchMethodError, or find no factory for it, because Flink 1 and 2 have different source and sink interfaces.',
      )
    : t('It may work, or throw NoSuchMethodError for a Flink class.');
  return { severity: errorIf(willFail), message: `${mix} ${outcome}`, at: jar, fixes };
}
