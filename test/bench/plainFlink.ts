import { execa } from 'execa';
import path from 'node:path';
import { silentTask } from '../../server/common/task';
import { FORCED_SETTINGS, MODULE_OPTIONS } from '../../server/engine/jvmOptions';
import { fileUri } from '../../server/engine/warehouse';
import { javac } from '../../server/toolchain/javac';
import { jdkTool } from '../../server/toolchain/jdk';
import { newFolder } from '../support/folders';
import { builtInRuntime } from '../support/lab';

export const PLAIN_SOURCE = path.join(__dirname, 'Plain.java');

/** Each script has a warehouse of its own. */
export function scriptFile(sql) {
  const text = sql.replace('${warehouse}', fileUri(newFolder()));
  return path.join(newFolder({ 'script.sql': text }), 'script.sql');
}

/** Runs a script with `java -cp`, on the same JDK and jars. Of our settings it has only those that keep it on loopback. */
export async function plainFlink() {
  const { tools, artifacts } = await builtInRuntime();
  const jars = artifacts.map(({ file }) => file);
  const into = newFolder();
  const { succeeded, log } = await javac(tools, { sources: [PLAIN_SOURCE], classpath: jars, into }, silentTask());
  if (!succeeded) throw new Error(log);
  const options = [
    ...MODULE_OPTIONS,
    '-Dorg.slf4j.simpleLogger.defaultLogLevel=error',
    `-Djava.io.tmpdir=${newFolder()}`,
  ];
  const settings = Object.entries(FORCED_SETTINGS)
    .filter(([, value]) => value === '127.0.0.1')
    .map((setting) => setting.join('='));
  const classpath = [into, ...jars].join(path.delimiter);
  return (script, more = []) =>
    execa(jdkTool(tools.jdk, 'java'), [...options, ...more, '-cp', classpath, 'Plain', script, ...settings]);
}
