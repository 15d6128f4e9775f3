import path from 'node:path';
import { readFile } from 'node:fs/promises';
import { silentTask } from '../../server/common/task';
import { writeJar } from '../../server/toolchain/jars';
import { javac } from '../../server/toolchain/javac';
import { newFolder } from './folders';

/** Writes a jar with a scalar function for each name, from the text of its `eval` method. */
export async function writeUdfJar(jar, runtime, evals) {
  const names = Object.keys(evals);
  const source = (name) =>
    `public class ${name} extends org.apache.flink.table.functions.ScalarFunction { public ${evals[name]} }`;
  const into = newFolder(Object.fromEntries(names.map((name) => [`${name}.java`, source(name)])));
  const sources = names.map((name) => path.join(into, `${name}.java`));
  // Flink reads a function's class with a library that does not know the newest JDK's format.
  const compilation = { sources, classpath: runtime.steady, into, options: ['--release', '17'] };
  const { succeeded, log } = await javac(runtime.tools, compilation, silentTask());
  if (!succeeded) throw new Error(log);
  const classes = names.map(async (name) => [`${name}.class`, await readFile(path.join(into, `${name}.class`))]);
  await writeJar(jar, Object.fromEntries(await Promise.all(classes)));
}
