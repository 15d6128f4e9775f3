import DataLoader from 'dataloader';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Task } from '../common/task';
import type { Tools } from '../toolchain/maven';
import type { Runtime } from '../toolchain/runtime';
import { entryInCheckout, inCheckout, type SourceRoot, sourceRootsOf } from './checkouts';
import { type ClassIndex, hasItsCopies, indexClasses } from './classIndex';
import { asClassSource, type ClassSource } from './classSource';
import { readClasses } from './compiledClasses';
import { decompiledFolder, knownDecompiled } from './decompiled';
import { type Download, sourcesJarOf } from './downloads';
import { type Findings, SourceFinder } from './finder';
import { JdkSources } from './jdkSources';
import { libraryFile, splitLibraryFile } from './libraryFiles';
import { MAIN_GROUPS } from './modules';
import { classAt, outerNames } from './names';
import { unpackAll } from './searchFolders';
import { join, onBehalfOf, once } from './sharedWork';
import type { Jar, Shelf } from './shelves';
import { canBeSourceOf } from './sourcesJars';

export type { ClassSource, Jar };

interface Request {
  className: string;
  task: Task;
}

/** The source of every class on one classpath. Making one costs nothing: all work waits until it is needed. */
export class Library {
  private readonly finder: SourceFinder;
  private readonly jdk: JdkSources;
  private readonly index: (task: Task) => Promise<ClassIndex>;
  private readonly roots: (task: Task) => Promise<SourceRoot[]>;
  private readonly loader = new DataLoader<Request, ClassSource | undefined, string>((batch) => this.load(batch), {
    cacheKeyFn: ({ className }) => className,
  });

  /** `project` is a folder whose Maven wrapper may be used. */
  constructor(
    private readonly tools: Tools,
    jars: Jar[],
    private readonly checkouts: string[],
    project?: string,
  ) {
    this.finder = new SourceFinder(tools, jars, project);
    this.jdk = new JdkSources(tools.cache, tools.jdk);
    this.index = once((task) => indexClasses(tools.cache, jars, task), hasItsCopies);
    this.roots = once(async () => (await Promise.all(checkouts.map(sourceRootsOf))).flat());
  }

  /** Every class that has a name, by its binary name. */
  async classNames(task: Task): Promise<ReadonlyMap<string, Shelf>> {
    return (await this.index(task)).classes;
  }

  /** Whether a jar or the JDK's sources have a class of just this binary name. It fetches nothing. */
  async has(className: string, task: Task): Promise<boolean> {
    if ((await this.classNames(task)).has(className)) return true;
    return this.jdk.has(outerNames(className)[0] ?? '');
  }

  /**
   * Takes a binary name, that of a nested class or a lambda too. Nothing, if no jar has the class.
   * Calls that are made in the same tick share one run of Maven and one of Vineflower.
   */
  async sourceOf(className: string, task: Task): Promise<ClassSource | undefined> {
    for (const name of outerNames(className)) {
      const request = { className: name, task };
      let source = await join(task, () => this.loader.load(request));
      // The cache may be deleted at any time.
      if (source && !existsSync(source.file)) source = await join(task, () => this.loader.clear(request).load(request));
      if (source) return source;
    }
    return undefined;
  }

  /** The source that a file is. `other-version` is a library file that belongs to another classpath. */
  async sourceAt(file: string, task: Task): Promise<ClassSource | 'other-version' | undefined> {
    const place = splitLibraryFile(file);
    if (!place) return this.checkoutSourceAt(file, task);
    const { folder, entry } = place;
    const className = classAt(entry);
    if (folder === this.jdk.folder) return this.sourceOf(className, task);
    const usual = await this.finder.recall(className);
    if (usual && path.relative(usual.file, file) === '') return asClassSource(usual);
    const { shelves, classes } = await this.index(task);
    const shelf = classes.get(className);
    if (shelf && folder === decompiledFolder(shelf)) {
      // It holds even if a sources jar has come since.
      const known = await knownDecompiled(this.tools.cache, { className, shelf });
      const record =
        known ?? (await this.finder.decompile(await readClasses([{ className, shelf }]), task)).get(className);
      if (record instanceof Error) throw record;
      return record && asClassSource(record);
    }
    // A Scala file need not be named after a class.
    const jar = (shelf ? [shelf] : shelves).flatMap(sourcesJarsOn).find(({ id }) => id === folder);
    if (!jar) return 'other-version';
    const ours = libraryFile(this.tools.cache, folder, entry);
    if (!existsSync(ours)) await this.sourceOf(className, task);
    // It may have been unpacked for a search, though another module's class has taken the place of its own.
    const [compiled] = await readClasses(shelf ? [{ className, shelf }] : []);
    if (!existsSync(ours) || (compiled && !canBeSourceOf(compiled, await readFile(ours, 'utf8'))))
      return 'other-version';
    return asClassSource({ className, file: ours, origin: 'sources', label: jar.label });
  }

  /** Fetches Paimon's and Flink's sources jars and the decompiler, so that they are there offline. */
  async prefetch(task: Task): Promise<void> {
    await this.fetchMainSources(task);
    await this.finder.downloads.require(this.finder.decompiler, task);
  }

  /** The folders that a text search should cover. They have Paimon's and Flink's sources, as far as they can be had. */
  async searchFolders(task: Task): Promise<string[]> {
    const failure = await this.fetchMainSources(task);
    const unpacked = await unpackAll(this.tools.cache, this.finder.downloads, (await this.index(task)).shelves, task);
    const folders = [...this.checkouts.filter((folder) => existsSync(folder)), ...unpacked];
    if (failure && folders.length === 0) throw failure;
    return folders;
  }

  private async fetchMainSources(task: Task): Promise<Error | undefined> {
    const main = (await this.index(task)).shelves.flatMap(sourcesJarsOn).filter(isMain);
    return this.finder.downloads.fetch(main, [this.finder.decompiler], task);
  }

  private async checkoutSourceAt(file: string, task: Task): Promise<ClassSource | undefined> {
    const entry = entryInCheckout(await this.roots(task), file);
    const source = entry === undefined ? undefined : await this.sourceOf(classAt(entry), task);
    return source && path.relative(source.file, file) === '' ? source : undefined;
  }

  private async load(batch: readonly Request[]): Promise<(ClassSource | Error | undefined)[]> {
    const names = batch.map(({ className }) => className);
    const tasks = batch.map(({ task }) => task);
    const found = await onBehalfOf(tasks, (task) => this.find(names, task));
    return batch.map((request) => {
      const record = found.get(request.className);
      if (!(record instanceof Error)) return record && asClassSource(record);
      this.loader.clear(request);
      return record;
    });
  }

  private async find(names: string[], task: Task): Promise<Findings> {
    const found: Findings = new Map();
    const left = () => names.filter((name) => !found.has(name));
    const shelved = async () => {
      if (left().length === 0) return [];
      const classes = await this.classNames(task);
      return left().flatMap((className) => {
        const shelf = classes.get(className);
        return shelf ? { className, shelf } : [];
      });
    };
    if (this.checkouts.length > 0) {
      const roots = await this.roots(task);
      for (const compiled of await readClasses(await shelved())) {
        const record = inCheckout(roots, compiled);
        if (record) found.set(record.className, record);
      }
    }
    for (const name of left()) {
      const record = await this.finder.recall(name);
      if (record) found.set(name, record);
    }
    for (const [name, outcome] of await this.finder.find(await shelved(), task)) found.set(name, outcome);
    for (const name of left()) {
      const record = await this.jdk.sourceOf(name);
      if (record) found.set(name, record);
    }
    return found;
  }
}

const sourcesJarsOn = (shelf: Shelf) => shelf.modules.map((module) => sourcesJarOf(module, shelf));

const isMain = ({ coordinates }: Download) =>
  MAIN_GROUPS.some((group) => coordinates.startsWith(`${group}:`)) && !/-shaded?-/.test(coordinates);

/** Each holds some megabytes of names, and a project's key changes with every edit. */
const LIBRARIES_KEPT = 4;
const libraries = new Map<string, Library>();

export function libraryOf(runtime: Runtime, checkouts: string[]): Library {
  const { tools, artifacts, project } = runtime;
  const key = JSON.stringify([runtime.key, checkouts, tools.cache.root, tools.mavenPath, tools.mavenSettings]);
  const jars = artifacts.filter(({ file }) => file.endsWith('.jar'));
  const library = libraries.get(key) ?? new Library(tools, jars, checkouts, project?.root);
  libraries.delete(key);
  libraries.set(key, library);
  for (const old of [...libraries.keys()].slice(0, -LIBRARIES_KEPT)) libraries.delete(old);
  return library;
}
