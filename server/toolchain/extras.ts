import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { digest, fingerprint } from '../common/cache';
import type { Task } from '../common/task';
import type { Artifact } from './artifacts';
import { writeJar } from './jars';
import { javac } from './javac';
import type { Tools } from './maven';
import { filesUnder, SOURCES } from './runnerJar';

/** Our packages for an engine, each by the library that it is written against. */
const LIBRARIES = { iceberg: /^iceberg-(flink|core)/, kafka: /^kafka-clients$/, fluss: /^fluss-flink-/ };

/** Without a jar, it did not compile. */
interface Extra {
  jar?: string;
  log: string;
}

/** A package that does not suit the version of its library is left out: only the scripts that ask for it need it. */
export async function engineExtras(tools: Tools, artifacts: Artifact[], jars: string[], task: Task): Promise<string[]> {
  const wanted = Object.entries(LIBRARIES).filter(([, library]) => artifacts.some(({ name }) => library.test(name)));
  const built = await Promise.all(wanted.map(([name]) => compileExtra(tools, name, jars, task)));
  return built.flatMap(({ jar }) => jar ?? []);
}

/** Our Java that needs more than Flink. It has a jar of its own, so that the runner's class archive serves every script. */
export function compileExtra(tools: Tools, name: string, classpath: string[], task: Task): Promise<Extra> {
  const root = path.join(SOURCES, 'extras', 'lakelab', name);
  const files = filesUnder(root);
  const key = [name, digest(Object.values(files).map(String)), fingerprint(classpath)];
  return tools.cache.get<Extra>({ kind: 'extras', key }, task, async (folder) => {
    const into = await mkdtemp(path.join(folder, 'classes-'));
    try {
      const sources = Object.keys(files).map((file) => path.join(root, file));
      const options = ['-XDignore.symbol.file', '-source', '11', '-target', '11'];
      const { succeeded, log } = await javac(tools, { sources, classpath, into, options }, task);
      if (!succeeded) return { value: { log } };
      const jar = path.join(folder, `lakelab-${name}.jar`);
      await writeJar(jar, filesUnder(into));
      return { value: { jar, log }, outputs: [jar] };
    } finally {
      await rm(into, { recursive: true, force: true });
    }
  });
}
