import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { withoutJavaComments } from '../java/source';
import { withoutComments } from '../sql/tokens';
import type { Module } from './model/module';
import { textAt } from './xml';

const FILES_READ = 5000;
const CHARACTERS_READ = 1_000_000;

const SIGNS = {
  environment: /\b(getExecutionEnvironment|createLocalEnvironment\w*)\b|TableEnvironment(Impl)?\s*\.\s*create\b/,
  table: /TableEnvironment(Impl)?\s*\.\s*create\b/,
  reads: /\b(select|FlinkSource\w*|IcebergSource|sqlQuery)\b|\.from\(/i,
  writes: /\binsert\s+(into|overwrite)\b|\b(executeInsert|FlinkSink\w*|IcebergSink)\b/i,
  webUi: /\bcreateLocalEnvironmentWithWebUI\b/,
  rocksDb: /(state\.backend|STATE_BACKEND)[^;]{0,40}["']rocksdb["']/,
  paimon: /paimon/i,
  iceberg: /iceberg/i,
  fluss: /fluss/i,
  kafka: /kafka/i,
};

const FACTORY = /'(?:connector|type|(?:key\.|value\.)?format)'\s*=\s*'([\w-]+)'/gi;

/** What a module's own code does with Flink. A module with no code yet has no usage. */
export interface Usage {
  signs: Set<keyof typeof SIGNS>;
  /** The connectors, catalogs and formats that SQL in its code names. */
  factories: Set<string>;
}

export async function usageOf({ pom, sections, properties }: Module): Promise<Usage | undefined> {
  const folder = path.dirname(pom.file);
  const chosen = sections.flatMap(({ element }) => textAt(element, 'build/sourceDirectory') ?? []).slice(0, 1);
  const roots = ['src/main', ...chosen].map((root) =>
    path.resolve(folder, properties.fill(root).replace(/^\$\{(project\.)?basedir\}/, '.')),
  );
  const options = { absolute: true, ignore: ['target/**', '**/node_modules/**'] };
  const found = await Promise.all(roots.map((cwd) => glob('**/*.{java,scala,kt,sql}', { cwd, ...options })));
  const files = [...new Set(found.flat())].slice(0, FILES_READ);
  if (files.every(isScript)) return undefined;

  const usage: Usage = { signs: new Set(), factories: new Set() };
  for (const file of files) {
    // What we look for is ASCII, so the encoding does not matter.
    const text = (await readFile(file, 'latin1').catch(() => '')).slice(0, CHARACTERS_READ);
    const code = isScript(file) ? withoutComments(text) : withoutJavaComments(text);
    for (const [sign, pattern] of Object.entries(SIGNS))
      if (pattern.test(code)) usage.signs.add(sign as keyof typeof SIGNS);
    // A script among the resources may well be for a cluster's SQL Client.
    if (!isScript(file)) for (const [, name = ''] of code.matchAll(FACTORY)) usage.factories.add(name.toLowerCase());
  }
  return usage;
}

function isScript(file: string): boolean {
  return file.endsWith('.sql');
}
