import path from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/cli';
import { newFolder } from '../support/folders';
import { FLINK_CORE, MAIN, mainClass, pom } from '../support/poms';

const APP = pom('app', { dependencies: [FLINK_CORE] });

test('a compile error is at its line and column, in the file that has it', async () => {
  const other = path.join('src', 'main', 'java', 'demo', 'Other.java');
  const project = newFolder({
    'pom.xml': APP,
    [MAIN]: mainClass(''),
    [other]: 'package demo;\nclass Other {\n\t\tint n = 未知;\n}',
  });
  const { exitCode, error } = await run(project, [MAIN]);
  expect(error).toMatchObject({ code: 'compile-failed', file: path.join(project, other), line: 3, column: 11 });
  expect(error.message).toContain('未知');
  expect(exitCode).toBe(1);
});

test('a pom that is not well formed is blamed at its line', async () => {
  const project = newFolder({ 'pom.xml': APP.replace('</modelVersion>', '</model>'), [MAIN]: mainClass('') });
  const { exitCode, error } = await run(project, [MAIN]);
  expect(error).toMatchObject({ code: 'maven-failed', file: path.join(project, 'pom.xml'), line: 3 });
  expect(error.message).toContain('</model>');
  expect(exitCode).toBe(1);
});

test('a script in a project without the Table API says what to add', async () => {
  const { exitCode, error } = await run(newFolder({ 'pom.xml': APP, 'q.sql': 'SELECT 1;' }), ['q.sql']);
  expect(error).toMatchObject({
    code: 'missing-table-api',
    message: expect.stringContaining('flink-table-api-java-bridge'),
  });
  expect(exitCode).toBe(2);
});

test('a project for a newer Java than any installed says how to get a JDK', async () => {
  const properties = { 'maven.compiler.release': 99 };
  const project = newFolder({
    'pom.xml': pom('app', { properties, dependencies: [FLINK_CORE] }),
    [MAIN]: mainClass(''),
  });
  const { exitCode, error } = await run(project, [MAIN]);
  expect(error.code).toBe('missing-jdk');
  expect(error.message).toMatch(/A JDK 99 or newer is needed, but there is only: .*JDK \d+ .* Install it with "/);
  expect(exitCode).toBe(2);
});

test.each([
  ['--java-home', 'missing-jdk'],
  ['--maven', 'missing-maven'],
])('%s with a folder that holds no such tool is named', async (flag, code) => {
  const empty = newFolder();
  const { exitCode, error } = await run(newFolder({ 'pom.xml': APP, [MAIN]: mainClass('') }), [MAIN, flag, empty]);
  expect(error).toMatchObject({ code, message: expect.stringContaining(empty) });
  expect(exitCode).toBe(2);
});
