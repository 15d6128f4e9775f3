import { t } from '@vscode/l10n';
import { minorOf } from '../../toolchain/stack';
import type { Jar } from '../classpath/classpath';
import type { Fix } from '../fixes/change';
import { available, banish, flinkArtifacts, replace, scalaOf } from '../fixes/remedies';
import { type Coordinates, type Declared, keyOf } from '../model/module';
import type { Patient } from '../patient';
import * as releases from '../releases';
import { type Complaint, errorIf, type Rule } from '../rule';

const OF_THE_LAKEHOUSE = /^org\.apache\.(flink|paimon|iceberg|fluss|hadoop)$/;

export const noSuchArtifact: Rule = {
  code: 'no-such-artifact',
  title: 'An artifact does not exist at this version',
  about: `Maven stops with "Could not find artifact". Poms from older tutorials meet this when only the version is changed:

- Most modules lost their Scala suffix in Flink 1.15, and the Blink planner its name in 1.14.
- \`flink-java\` and the Scala DataStream API are gone in Flink 2.
- Connectors such as Kafka's are now released on their own, at versions such as \`5.0.0-2.2\`.
- A release of Paimon, Iceberg or Fluss has connectors only for the Flink versions of its day.

When Maven cannot find an artifact that is known to be published, or one from outside these projects, the finding is a
warning: the mirror may lack it, or it may be in a private repository.`,
  concerns: 'build',
  check(patient) {
    const { module, confirmation } = patient;
    // Maven has found them all.
    if (confirmation?.jars && patient.classpath.jars === confirmation.jars) return [];
    return module.dependencies.flatMap((declared) => {
      const known =
        releases.isKnownVersion(declared.version) && declared.isPlainJar && neverPublished(patient, declared);
      return known || notFound(patient, declared) || [];
    });
  },
};

function neverPublished(patient: Patient, declared: Declared): Complaint | undefined {
  const reason = declared.version.endsWith('SNAPSHOT') ? undefined : reasonAgainst(patient, declared);
  if (!reason) return undefined;
  const message = t(
    'There is no {0} {1}, so Maven will stop with "Could not find artifact".',
    declared.name,
    declared.version,
  );
  return { severity: 'error', message: `${message} ${reason}`, at: declared, fixes: fixesFor(patient, declared) };
}

function reasonAgainst(patient: Patient, artifact: Coordinates): string | undefined {
  const { group, name, version } = artifact;
  const connector = releases.asLakeConnector(artifact);
  const first = connector && releases.lakeReleases(connector.lake, connector.flinkMinor)?.first;
  if (first && releases.isWithin(version, { before: first })) {
    return t('The first release for Flink {0} is {1}.', connector.flinkMinor, first);
  }
  if (group !== releases.FLINK_GROUP || !/^[12]\.\d+\.\d+$/.test(version)) return undefined;
  if (releases.externalisedVersions(name, version))
    return t('This connector has versions of its own, which end in the Flink version.');
  const { from, before } = releases.absence(name, version) ?? {};
  if (before) return t('It was removed in Flink {0}.', before);
  if (from) return t('It is new in Flink {0}.', from);
  const right = releases.nameAt(name, version, /_(2\.1[12])$/.exec(name)?.[1] ?? scalaOf(patient));
  return right === name ? undefined : t('In Flink {0} it is called {1}.', minorOf(version), right);
}

function notFound(patient: Patient, declared: Declared): Complaint | undefined {
  if (available(patient, [declared]).length > 0) return undefined;
  const message = t(
    'Maven found no {0} {1} in its repositories, so the build stops. Check the version, and that your mirror carries it.',
    declared.name,
    declared.version,
  );
  const isMisspelt = OF_THE_LAKEHOUSE.test(declared.group) && !releases.isPublished(declared);
  return { severity: errorIf(isMisspelt), message, at: declared, fixes: fixesFor(patient, declared) };
}

function fixesFor(patient: Patient, declared: Declared): Fix[] {
  const { group, name, version } = declared;
  const jar: Jar = { group, name, version, via: keyOf(declared), traits: [] };
  const connector = releases.asLakeConnector(declared);
  if (connector) return replace(jar, available(patient, releases.lakeConnectors(connector.lake, patient.flink)));
  const isExternalised = releases.externalisedVersions(name, patient.flink) !== undefined;
  if (
    group !== releases.FLINK_GROUP ||
    !(releases.isCoreModule(declared) || isExternalised || /-kafka|-jdbc/.test(name))
  )
    return [];
  const absence = releases.absence(name, patient.flink);
  if (absence && !absence.instead) return [banish(jar)];
  const latest = { ...patient, flink: releases.latestFlink(minorOf(patient.flink)) };
  return replace(
    jar,
    [patient, latest].flatMap((each) => flinkArtifacts(each, absence?.instead ?? name)),
  );
}
