import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { Library, libraryOf } from '../../server/sources/library';
import { resolveDependencies } from '../../server/toolchain/artifacts';
import { newFolder } from '../support/folders';
import { builtInRuntime } from '../support/lab';

const COMMIT = 'org.apache.paimon.operation.FileStoreCommitImpl';
const LISTS = 'org.apache.paimon.shade.guava30.com.google.common.collect.Lists';
const task = silentTask();
const textOf = ({ file }) => readFileSync(file, 'utf8');

let runtime, library;
beforeAll(async () => {
  runtime = await builtInRuntime();
  library = libraryOf(runtime, []);
  await library.prefetch(task);
});

test("a class of Paimon's fat jar has the source of the module that owns it", async () => {
  const source = await library.sourceOf(`${COMMIT}$$Lambda$12/0x0000000800c0b000`, task);
  expect(source).toMatchObject({ className: COMMIT, origin: 'sources', label: 'paimon-core 2.0.0' });
  expect(source.file.endsWith(path.join('org', 'apache', 'paimon', 'operation', 'FileStoreCommitImpl.java'))).toBe(
    true,
  );
  expect(textOf(source)).toContain('Licensed to the Apache Software Foundation');
  expect(statSync(source.file).mode & 0o222).toBe(0);
  expect([source.shownLine(934), source.compiledLines(934)]).toEqual([934, [934]]);
  expect(await library.sourceOf('BatchExecCalc$5', task)).toBeUndefined();
  expect(libraryOf(runtime, [])).toBe(library);
});

test('a relocated class is decompiled, and says why', async () => {
  const source = await library.sourceOf(`${LISTS}$Partition`, task);
  expect(source).toMatchObject({ className: LISTS, origin: 'decompiled', label: 'paimon-flink-2.2 2.0.0, decompiled' });
  expect(textOf(source)).toMatch(/^\/\/ Decompiled from paimon-flink-2\.2 2\.0\.0.*\n\/\/ The class was moved/);
});

test('a later window needs neither Maven nor Java, and knows its files again', async () => {
  const before = await Promise.all([COMMIT, LISTS].map((name) => library.sourceOf(name, task)));
  const tools = { ...runtime.tools, mavenPath: newFolder(), jdk: { ...runtime.tools.jdk, home: newFolder() } };
  const later = new Library(tools, runtime.artifacts, []);
  for (const source of before) {
    expect((await later.sourceOf(source.className, task)).file).toBe(source.file);
    expect((await later.sourceAt(source.file, task)).shownLine(150)).toBe(source.shownLine(150));
    expect(await new Library(tools, [], []).sourceAt(source.file, task)).toBe('other-version');
  }
  expect(await later.sourceAt(path.join(newFolder(), 'Main.java'), task)).toBeUndefined();
});

test("the planner that is nested in Flink's loader has its Java and its Scala, with no coordinates given", async () => {
  const [{ file }] = await resolveDependencies(
    runtime.tools,
    [['org.apache.flink:flink-table-planner-loader:2.2.0', '*:*']],
    task,
  );
  const attached = new Library(runtime.tools, [{ file }, { file: path.join(newFolder(), 'absent.jar') }], []);
  const names = [
    'delegation.ParserImpl',
    'delegation.PlannerBase',
    'codegen.CodeGenUtils$',
    'loader.DelegatePlannerFactory',
  ];
  const sources = await Promise.all(
    names.map((name) => attached.sourceOf(`org.apache.flink.table.planner.${name}`, task)),
  );
  expect(sources.map(({ file, label }) => `${path.basename(file)} ${label}`)).toEqual([
    'ParserImpl.java flink-table-planner_2.12 2.2.0',
    'PlannerBase.scala flink-table-planner_2.12 2.2.0',
    'CodeGenUtils.scala flink-table-planner_2.12 2.2.0',
    'DelegatePlannerFactory.java flink-table-planner-loader 2.2.0',
  ]);
});

test('a checkout wins, and in it the module that the jar was built from', async () => {
  const entry = `src/main/java/${COMMIT.replaceAll('.', '/')}.java`;
  const checkout = newFolder({ [`a-fork/${entry}`]: '', [`paimon-core/${entry}`]: '' });
  const withCheckout = libraryOf(runtime, [path.join(checkout, 'absent'), checkout]);
  const file = path.join(checkout, 'paimon-core', entry);
  expect(await withCheckout.sourceOf(COMMIT, task)).toMatchObject({ origin: 'checkout', file });
  expect(await withCheckout.sourceAt(file, task)).toMatchObject({ className: COMMIT });
  expect(await withCheckout.sourceAt(path.join(checkout, 'a-fork', entry), task)).toBeUndefined();
  expect((await withCheckout.sourceOf('org.apache.paimon.KeyValue', task)).origin).toBe('sources');
});
