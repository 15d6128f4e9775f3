import { readdirSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Entry } from '../common/cache';
import type { Task } from '../common/task';
import { runMaven, type Tools } from './maven';
import { fetchingPlugin, identify, pom, tag } from './pomText';

/** Later versions insist on each file's pom and all that it imports: 250 downloads for Trino, and some mirrors lack Fluss's. */
const PLUGIN = 'org.apache.maven.plugins:maven-dependency-plugin:2.10';

/** A jar without what it depends on, or a part of an archive. */
export interface BareFile {
  artifact: string;
  /** Below the folder that they share. */
  into: string;
  /** Patterns, with commas between them. */
  unpack?: { includes: string; excludes?: string };
}

export const bareFilesEntry = (files: BareFile[]): Entry => ({ kind: 'bare-files', key: files });

/** Gives the folder that holds them. */
export function fetchBareFiles(tools: Tools, files: BareFile[], task: Task): Promise<string> {
  return tools.cache.get(bareFilesEntry(files), task, async (folder) => {
    const home = path.join(folder, 'files');
    // Maven would take its notes in target/ for proof that a broken attempt was whole.
    for (const old of [home, path.join(folder, 'target')]) await rm(old, { recursive: true, force: true });
    const itemsOf = (archives: boolean) => files.filter(({ unpack }) => Boolean(unpack) === archives).map(itemFor);
    const plugin = fetchingPlugin(PLUGIN, { unpack: itemsOf(true), copy: itemsOf(false) });
    await writeFile(path.join(folder, 'pom.xml'), pom('files', tag('build', tag('plugins', plugin))));
    await runMaven(tools, folder, ['validate'], task);
    return { value: home, outputs: jarsUnder(home) };
  });
}

export function jarsUnder(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.jar'));
  return names.sort().map((name) => path.join(folder, name));
}

function itemFor({ artifact, into, unpack }: BareFile): string {
  const patterns = Object.entries(unpack ?? {}).map(([name, value]) => tag(name, value));
  return identify(artifact) + tag('outputDirectory', `\${project.basedir}/files/${into}`) + patterns.join('');
}
