import { fingerprint } from '../common/cache';
import { asLakelabError, isCancellation } from '../common/errors';
import type { Task } from '../common/task';
import type { Tools } from '../toolchain/maven';
import type { SourceRecord } from './classSource';
import { type CompiledClass, readClasses, type ShelvedClass } from './compiledClasses';
import { knownDecompiled, storeDecompiled } from './decompiled';
import { type Download, download, Downloads } from './downloads';
import { decompilerFor } from './modules';
import type { Jar } from './shelves';
import { sourcesJarsFor, unpackSources } from './sourcesJars';
import { runVineflower } from './vineflower';

export type Findings = Map<string, SourceRecord | Error>;

interface Remembered {
  record: SourceRecord;
  /** When to look for a sources jar again. */
  until?: number;
}

/** Gets the source of classes in jars: from a sources jar, or else from the decompiler. */
export class SourceFinder {
  readonly downloads: Downloads;
  readonly decompiler: Download;
  private classpath?: string;

  constructor(
    private readonly tools: Tools,
    private readonly jars: Jar[],
    project?: string,
  ) {
    this.downloads = new Downloads(tools, project);
    this.decompiler = download(decompilerFor(tools.jdk.major));
  }

  /** What any window has found for this classpath. It opens no jar. */
  async recall(className: string): Promise<SourceRecord | undefined> {
    const { record, until = Infinity } = (await this.tools.cache.peek<Remembered>(this.entryFor(className))) ?? {};
    return Date.now() < until ? record : undefined;
  }

  async find(wanted: ShelvedClass[], task: Task): Promise<Findings> {
    const classes = await readClasses(wanted);
    const found: Findings = new Map();
    const left = () => classes.filter(({ className }) => !found.has(className));
    const unpack = async () => {
      for (const record of await unpackSources(this.tools.cache, this.downloads, left())) {
        found.set(record.className, record);
      }
    };
    await unpack();
    await this.downloads.fetch(left().flatMap(sourcesJarsFor), [this.decompiler], task);
    await unpack();
    for (const [className, outcome] of await this.decompile(left(), task)) found.set(className, outcome);
    for (const each of classes) await this.remember(each, found.get(each.className), task);
    return found;
  }

  async decompile(classes: CompiledClass[], task: Task): Promise<Findings> {
    const { cache, jdk } = this.tools;
    const found: Findings = new Map();
    for (const each of classes) {
      const known = await knownDecompiled(cache, each);
      if (known) found.set(each.className, known);
    }
    const left = classes.filter(({ className }) => !found.has(className));
    if (left.length === 0) return found;
    try {
      const texts = await runVineflower(jdk, await this.downloads.require(this.decompiler, task), left, task);
      for (const [index, each] of left.entries()) {
        const text = texts[index] ?? '';
        const wasAsked = this.dueAt(each) > Date.now();
        found.set(
          each.className,
          text instanceof Error ? text : await storeDecompiled(cache, each, text, wasAsked, task),
        );
      }
    } catch (error) {
      if (isCancellation(error)) throw error;
      for (const { className } of left) found.set(className, asLakelabError(error));
    }
    return found;
  }

  private dueAt(shelved: ShelvedClass): number {
    return Math.min(...sourcesJarsFor(shelved).map((jar) => this.downloads.dueAt(jar)));
  }

  private async remember(shelved: ShelvedClass, record: SourceRecord | Error | undefined, task: Task): Promise<void> {
    if (!record || record instanceof Error) return;
    const isFinal = record.origin === 'sources';
    const until = isFinal ? Infinity : this.dueAt(shelved);
    if (until <= Date.now()) return;
    // News of any of these jars ends the entry.
    const jars = isFinal ? [] : sourcesJarsFor(shelved);
    const watched = jars.flatMap((jar) => [this.downloads.fileOf(jar), this.downloads.absenceOf(jar)]);
    const value: Remembered = { record, until: Number.isFinite(until) ? until : undefined };
    const built = { value, outputs: [record.file, ...watched] };
    await this.tools.cache.get(this.entryFor(shelved.className), task, () => Promise.resolve(built));
  }

  private entryFor(className: string) {
    this.classpath ??= fingerprint(this.jars.map(({ file }) => file));
    return { kind: 'class-sources', key: [this.classpath, this.tools.mavenSettings, className] };
  }
}
