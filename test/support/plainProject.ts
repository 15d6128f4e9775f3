import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Cache } from '../../server/common/cache';
import { silentTask } from '../../server/common/task';
import { FORCED_SETTINGS, MODULE_OPTIONS } from '../../server/engine/jvmOptions';
import { jarsOf, listingGoal, takeListing } from '../../server/toolchain/artifacts';
import { findJdk, jdkTool } from '../../server/toolchain/jdk';
import { runMaven } from '../../server/toolchain/maven';
import { newFolder } from './folders';
import { pom } from './poms';

const PROGRAM = readFileSync(path.join(__dirname, 'Steps.java'), 'utf8');
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];
const LOOPBACK = Object.entries(FORCED_SETTINGS)
  .filter(([, value]) => value === '127.0.0.1')
  .map((setting) => setting.join('='));

/** A Maven project whose program runs these statements. */
export function plainProject({ dependencies, properties, statements }) {
  const literals = statements.map((sql) => JSON.stringify(sql)).join(', ');
  return newFolder({
    'pom.xml': pom('app', { dependencies, properties }),
    'src/main/java/demo/Steps.java': PROGRAM.replace('STATEMENTS = {}', `STATEMENTS = {${literals}}`),
  });
}

/** Maven and `java -cp`, with Flink's defaults. Lakelab's own Run has settings that hide some failures. */
export async function runPlainly(project, javaHome) {
  const jdk = await findJdk({ oldest: 11, newest: Infinity }, javaHome);
  const [tools, scratch] = [{ cache: new Cache(), jvmOptions: [], jdk }, newFolder()];
  const listing = path.join(scratch, 'dependencies.txt');
  try {
    await runMaven(tools, project, ['compile', ...listingGoal(listing)], silentTask());
  } catch (error) {
    return { passed: false, step: 'Maven', output: error.facts.detail };
  }
  const classpath = [path.join(project, 'target', 'classes'), ...jarsOf(await takeListing(listing))];
  const options = [...MODULE_OPTIONS, ...QUICK_START, `-Djava.io.tmpdir=${scratch}`];
  const args = [...options, '-cp', classpath.join(path.delimiter), 'demo.Steps', ...LOOPBACK];
  const { exitCode, all } = await execa(jdkTool(jdk, 'java'), args, { cwd: scratch, all: true, reject: false });
  return { passed: exitCode === 0, step: all.match(/(?<=^Step: ).*/gm)?.at(-1), output: all };
}
