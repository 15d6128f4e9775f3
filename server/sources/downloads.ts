import { t } from '@vscode/l10n';
import { Mutex } from 'async-mutex';
import { existsSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { digest } from '../common/cache';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { DEPENDENCY_PLUGIN } from '../toolchain/artifacts';
import { runMaven, type Tools } from '../toolchain/maven';
import { fetchingPlugin, identify, pom, tag } from '../toolchain/pomText';
import { folderName } from './libraryFiles';
import { describeModule, type Module } from './modules';
import type { Shelf } from './shelves';

export interface Download {
  coordinates: string;
  label: string;
  /** Names its file, and its folder in the library. */
  id: string;
}

const DAY_MS = 24 * 60 * 60 * 1000;
/** Some mirrors answer 403 for what they do not carry. */
const ABSENT = /Could not find artifact|Failure to find|was not found in|status(?: code)?: 403/;

export function sourcesJarOf(module: Module, shelf: Shelf): Download {
  // A snapshot is another at each build.
  return download(module, 'jar:sources', module.version.endsWith('SNAPSHOT') ? shelf.id : '');
}

export function download(module: Module, kind = 'jar', build = ''): Download {
  const coordinates = `${module.group}:${module.name}:${module.version}:${kind}`;
  const label = describeModule(module);
  return { coordinates, label, id: folderName(label, [coordinates, build]) };
}

/** Single jars that Maven fetches into the cache, and the memory of those that the repository does not have. */
export class Downloads {
  private readonly turn = new Mutex();
  private readonly folder: string;

  /** Maven runs in `project`, if there is one, because its wrapper may be the only Maven. */
  constructor(
    private readonly tools: Tools,
    private readonly project?: string,
  ) {
    this.folder = path.join(tools.cache.root, 'downloads');
  }

  fileOf({ id }: Download): string {
    return path.join(this.folder, `${id}.jar`);
  }

  /** Its time is when the repository last lacked the jar. Other settings may name another mirror. */
  absenceOf({ id }: Download): string {
    return path.join(this.folder, `${id}.${digest([this.tools.mavenSettings])}.absent`);
  }

  has(wanted: Download): boolean {
    return existsSync(this.fileOf(wanted));
  }

  /** When to ask the repository for it again. */
  dueAt(wanted: Download): number {
    if (this.has(wanted)) return Infinity;
    return (statSync(this.absenceOf(wanted), { throwIfNoEntry: false })?.mtimeMs ?? 0) + DAY_MS;
  }

  /** One run of Maven, if any is due; `alongside` joins such a run. A failure is returned, because most are normal. */
  fetch(wanted: Download[], alongside: Download[], task: Task): Promise<LakelabError | undefined> {
    const isDue = (each: Download) => this.dueAt(each) <= Date.now();
    if (!wanted.some(isDue)) return Promise.resolve(undefined);
    return this.turn.runExclusive(() => {
      if (!wanted.some(isDue)) return undefined;
      const due = new Map([...wanted, ...alongside].filter(isDue).map((each) => [each.id, each]));
      return this.copyWithMaven([...due.values()], task);
    });
  }

  /** A jar that we cannot do without. */
  async require(wanted: Download, task: Task): Promise<string> {
    const failure = this.has(wanted)
      ? undefined
      : await this.turn.runExclusive(() => this.copyWithMaven([wanted], task));
    if (failure) throw failure;
    return this.fileOf(wanted);
  }

  /** Each jar has a module of its own, so that Maven goes on after one that is absent. */
  private async copyWithMaven(wanted: Download[], task: Task): Promise<LakelabError | undefined> {
    task.report(t('Looking for sources with Maven'));
    await mkdir(this.folder, { recursive: true });
    const scratch = await mkdtemp(path.join(this.folder, 'maven-'));
    try {
      const modules = wanted.map(({ id }) => `<module>${id}.xml</module>`).join('');
      await writeFile(path.join(scratch, 'pom.xml'), pom('all', `<modules>${modules}</modules>`));
      for (const each of wanted) await writeFile(path.join(scratch, `${each.id}.xml`), copyingPom(each));
      const goals = ['--file', path.join(scratch, 'pom.xml'), '--fail-at-end', '-U', '--threads', '4', 'validate'];
      const failure = await runMaven(this.tools, this.project ?? scratch, goals, task).then(() => undefined, asFailure);

      const absences = (failure?.facts.detail ?? '').split('\n').filter((line) => ABSENT.test(line));
      for (const each of wanted) {
        const copy = path.join(scratch, `${each.id}.jar`);
        const isAbsent = absences.some((line) => line.startsWith('[ERROR]') && line.includes(asMavenPrints(each)));
        if (existsSync(copy)) await rename(copy, this.fileOf(each));
        // What was absent yesterday is taken to be so still, when the repository cannot be asked.
        else if (isAbsent || existsSync(this.absenceOf(each))) await writeFile(this.absenceOf(each), each.coordinates);
      }
      return failure;
    } finally {
      await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

function asFailure(error: unknown): LakelabError {
  if (error instanceof LakelabError) return error;
  throw error;
}

/** The version goes last. */
const asMavenPrints = ({ coordinates }: Download) => coordinates.replace(/^([^:]+:[^:]+)(:[^:]+)(.*)/, '$1$3$2');

function copyingPom({ coordinates, id }: Download): string {
  const target = tag('outputDirectory', '${project.basedir}') + tag('destFileName', `${id}.jar`);
  const plugin = fetchingPlugin(DEPENDENCY_PLUGIN, { copy: [identify(coordinates) + target] });
  return pom(id, tag('build', tag('plugins', plugin)));
}
