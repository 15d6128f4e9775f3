import { t } from '@vscode/l10n';
import { readdirSync, readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { digest, fingerprint } from '../common/cache';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { packageRoot } from '../packageRoot';
import { jarEntries, writeJar } from './jars';
import { javac } from './javac';
import type { Tools } from './maven';

/** Our Java, compiled against the very Flink that it will run with. */
export interface RunnerJar {
  file: string;
  /** What javac said, if the part that runs SQL does not compile against this Flink. A main can run without it. */
  sqlComplaint?: string;
  /** Flink 1.10, on which only mains run. */
  isForOldFlink?: boolean;
}

export const SOURCES = path.join(packageRoot, 'server', 'runner');
const LOCAL_EXECUTOR = 'org/apache/flink/client/deployment/executors/LocalExecutorFactory.class';
/** It has what takes the place of the other folders on Flink 1.10. */
const OLD_FLINK_FOLDER = 'flink-1.10/';
const OLD_FLINK_JAR = /^flink-(core|dist_[\d.]+)-1\.10\./;

export function buildRunnerJar(tools: Tools, jars: string[], task: Task): Promise<RunnerJar> {
  const sources = Object.fromEntries(
    Object.entries(filesUnder(SOURCES)).filter(([name]) => !name.startsWith('extras/')),
  );
  const key = [digest(Object.values(sources).map(String)), fingerprint(jars)];
  return tools.cache.get({ kind: 'runners', key }, task, async (folder) => {
    const entries = Object.values(await jarEntries(tools.cache, jars, task));
    task.report(t('Preparing the engine'));
    // Without flink-clients there is no cluster to look after, and the program must meet Flink's own error.
    const hasClients = entries.some((names) => names.includes(LOCAL_EXECUTOR));
    const isForOldFlink = jars.some((jar) => OLD_FLINK_JAR.test(path.basename(jar)));
    const forSql = Object.keys(sources)
      .filter((name) => /^lakelab\/\w+\.java$/.test(name) || name.startsWith(OLD_FLINK_FOLDER) === isForOldFlink)
      .filter((name) => hasClients || !/(^|\/)(org|lakelab\/cluster)\//.test(name));
    const forMains = forSql.filter((name) => !name.startsWith('lakelab/sql/'));

    const into = await mkdtemp(path.join(folder, 'classes-'));
    const compile = (names: string[]) => {
      const options = ['-XDignore.symbol.file', '-source', '11', '-target', '11'];
      return javac(
        tools,
        { sources: names.map((name) => path.join(SOURCES, name)), classpath: jars, into, options },
        task,
      );
    };
    try {
      const whole = await compile(forSql);
      const least = whole.succeeded ? whole : await compile(forMains);
      if (!least.succeeded) {
        const message = t(
          'Lakelab cannot run on this Flink. Use Flink 1.10, or 1.15 or newer, with all its modules at one version.',
        );
        throw new LakelabError('unsupported-flink', message, { blame: 'setup', detail: least.log });
      }
      const file = path.join(folder, 'runner.jar');
      await writeJar(file, filesUnder(into));
      const sqlComplaint = whole.succeeded && !isForOldFlink ? undefined : whole.log;
      return { value: { file, sqlComplaint, isForOldFlink }, outputs: [file] };
    } finally {
      await rm(into, { recursive: true, force: true });
    }
  });
}

/** By their names as a jar would have them. */
export function filesUnder(folder: string): Record<string, Buffer> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.(java|class)$/.test(name),
  );
  return Object.fromEntries(
    names.sort().map((name) => [name.replaceAll(path.sep, '/'), readFileSync(path.join(folder, name))]),
  );
}
