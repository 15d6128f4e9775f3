import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Doctor } from '../../server/pom/doctor';
import { saveRewrites } from '../../server/pom/fixes/save';
import { newFolder } from './folders';

export const flink = (name, version = '2.2.0') => `org.apache.flink:flink-${name}:${version}`;
export const hadoop = (name, version = '3.3.6') => `org.apache.hadoop:hadoop-${name}:${version}`;
export const log4j = (name) => `org.apache.logging.log4j:log4j-${name}:2.25.5`;
export const UBER = flink('shaded-hadoop-2-uber', '2.8.3-10.0');
export const PAIMON = 'org.apache.paimon:paimon-flink-2.2:2.0.0';

export const sqlOn = (version = '2.2.0') =>
  ['table-api-java-bridge', 'table-planner_2.12', 'table-runtime', 'clients'].map((name) => flink(name, version));

/** What a learner starts with: it compiles, and lacks three jars. */
export const BARE = [PAIMON, ...sqlOn()];
export const COMPLETE = [
  ...BARE,
  flink('connector-files'),
  log4j('slf4j-impl'),
  log4j('core'),
  hadoop('client-runtime'),
];

export const without = (dependencies, ...names) =>
  dependencies.filter((dependency) => !names.some((name) => dependency.includes(name)));

/** The instant layer, on a new folder with these files. */
export function visit(files, name = 'pom.xml') {
  const folder = newFolder(typeof files === 'string' || Buffer.isBuffer(files) ? { [name]: files } : files);
  const file = path.join(folder, name);
  const doctor = new Doctor();
  const findings = async () => {
    const { text, findings: found } = await doctor.examine(file);
    return found.map((finding) => ({ ...finding, on: text.slice(finding.start, finding.end).replace(/<.*?>/g, '') }));
  };
  const read = (other = name) => readFileSync(path.join(folder, other), 'utf8');
  return {
    folder,
    file,
    doctor,
    findings,
    read,
    verdicts: async () => (await findings()).map(({ severity, code, on }) => `${severity} ${code} on ${on}`),
    fixAll: async () => (await saveRewrites(await doctor.planAll(file)), read()),
    apply: async (fix) => (await saveRewrites(await doctor.plan(file, fix)), read()),
  };
}
