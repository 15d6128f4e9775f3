import { t } from '@vscode/l10n';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { type Cache, digest, stamp } from '../common/cache';
import type { Task } from '../common/task';
import { isSafeEntry } from './libraryFiles';
import { asModule, describeModule, type Module, moduleOfManifest, parsePomProperties, unlistedIn } from './modules';
import { classAt } from './names';
import { readZip } from './zip';

/** The coordinates are absent for a JVM that we did not start. */
export interface Jar extends Partial<Module> {
  file: string;
}

/** Classes that one loader reads: a jar, a jar nested in it (Flink's planner) or a folder in it (Paimon's codegen). */
export interface Shelf {
  /** Differs whenever the classes do. */
  id: string;
  label: string;
  /** The jar on the classpath. */
  jar: Jar;
  /** That jar, or a copy of the nested one. */
  file: string;
  /** Of every entry: empty, or a folder with its slash. */
  prefix: string;
  /** Its own, and then those that were packed into it. Of two that have a class, the first gave it. */
  modules: Module[];
  /** Binary names, without the anonymous classes. */
  classes: string[];
}

const MANIFEST = 'META-INF/MANIFEST.MF';
const POM_PROPERTIES = /^([^/]+\/)?META-INF\/maven\/.+\/pom\.properties$/;
const NESTED_JAR = /^[^/]+\.jar$/;
const NOT_A_NAMED_CLASS = /-|\$\d|\$\$anon/;

/** The jar's own shelf comes first. */
export function shelvesOf(cache: Cache, jar: Jar, task: Task): Promise<Shelf[]> {
  const key = [jar.file, asModule(jar), stamp(jar.file)];
  return cache.get({ kind: 'shelves', key }, task, async (folder) => {
    task.report(t('Listing the classes of {0}', path.basename(jar.file)));
    const { shelves, nested } = await readShelves(jar, jar, digest(key));
    const copies: string[] = [];
    for (const [name, bytes] of nested) {
      const file = path.join(folder, name);
      await writeFileAtomic(file, bytes, { fsync: false });
      copies.push(file);
      const inner = await readShelves(jar, { file }, digest([key, name])).catch(() => undefined);
      shelves.push(...(inner?.shelves ?? []));
    }
    return { value: shelves, outputs: copies };
  });
}

async function readShelves(jar: Jar, read: Jar, id: string) {
  const entries: string[] = [];
  const files = await readZip(read.file, (name) => {
    if (!isSafeEntry(name)) return false;
    if (name.endsWith('.class')) entries.push(name);
    return name === MANIFEST || POM_PROPERTIES.test(name) || NESTED_JAR.test(name);
  });

  const listed = new Map<string, Module[]>([['', []]]);
  for (const [name, bytes] of files) {
    const found = POM_PROPERTIES.exec(name);
    const module = found && parsePomProperties(String(bytes));
    const prefix = found?.[1] ?? '';
    if (module) listed.set(prefix, [...(listed.get(prefix) ?? []), module]);
  }

  const shelves = Array.from(listed, ([prefix, inside]): Shelf => {
    const fileName = prefix ? prefix.slice(0, -1) : path.basename(read.file);
    const named = inside.find(({ name, version }) =>
      [name, `${name}-${version}`].includes(path.basename(fileName, '.jar')),
    );
    const own = prefix ? named : (asModule(read) ?? named ?? moduleOfManifest(fileName, String(files.get(MANIFEST))));
    const others = inside.filter(({ group, name }) => group !== own?.group || name !== own.name);
    const elsewhere = prefix ? [] : [...listed.keys()].filter(Boolean);
    return {
      id: digest([id, prefix]),
      label: own ? describeModule(own) : fileName,
      jar,
      file: read.file,
      prefix,
      modules: own ? [own, ...unlistedIn(own), ...others] : others,
      classes: entries
        .filter((entry) => entry.startsWith(prefix) && !elsewhere.some((folder) => entry.startsWith(folder)))
        .map((entry) => classAt(entry.slice(prefix.length)))
        .filter((name) => !NOT_A_NAMED_CLASS.test(name)),
    };
  });
  return { shelves, nested: [...files].filter(([name]) => NESTED_JAR.test(name)) };
}
