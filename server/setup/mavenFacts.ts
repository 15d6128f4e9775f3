import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Task } from '../common/task';
import { createScratch, removeScratch } from '../engine/scratch';
import { runMaven, type Tools } from '../toolchain/maven';
import { pom } from '../toolchain/pomText';

export interface MavenFacts {
  version?: string;
  home?: string;
  localRepository?: string;
  /** What stands in for Maven Central, if anything does. */
  mirror?: { id: string; url: string };
}

/** Maven says it in the debug log of an empty build, which needs no plugin and so no network. */
export async function askMaven(tools: Tools, task: Task): Promise<MavenFacts> {
  const folder = createScratch();
  try {
    await writeFile(path.join(folder, 'pom.xml'), pom('setup', ''));
    return parseMavenFacts(await runMaven(tools, folder, ['-X', '--offline', 'validate'], task));
  } finally {
    await removeScratch(folder);
  }
}

export function parseMavenFacts(log: string): MavenFacts {
  const [, id, url] = /Using mirror (.+?) \((\w+:.*)\) for central /.exec(log) ?? [];
  return {
    version: /^Apache Maven (\S+)/m.exec(log)?.[1],
    home: /^Maven home: (.+)/m.exec(log)?.[1],
    localRepository: /Using local repository at (.+)/.exec(log)?.[1],
    mirror: id && url ? { id, url: withoutCredentials(url) } : undefined,
  };
}

/** A token may stand as the user's name, or in the query. Maven takes addresses that `URL` refuses. */
function withoutCredentials(url: string): string {
  return url.replace(/\/\/.*@/, '//').replace(/\?.*/, '');
}
