import path from 'node:path';
import { expect, test } from 'vitest';
import { lakelab, run } from '../support/cli';
import { newFolder, writeFiles } from '../support/folders';
import { mainClass } from '../support/poms';

test('a main has its arguments, its standard streams and its own exit code', async () => {
  const folder = newFolder({
    'Main.java': mainClass(`System.out.print("你好 " + String.join("|", args));
      System.err.print("读到 " + new String(System.in.readAllBytes(), "UTF-8"));
      System.exit(7);`),
  });
  const args = ['run', 'Main.java', '--', '--flag', 'two words', '湖仓', '', '@Main.java', '*'];
  expect(await lakelab(folder, args, { input: '一\n二', env: { LC_ALL: 'C' } })).toMatchObject({
    stdout: '你好 --flag|two words|湖仓||@Main.java|*',
    stderr: expect.stringContaining('读到 一\n二'),
    exitCode: 7,
  });
});

test('the files beside it are compiled too, and again when they change', async () => {
  const words = (text) => ({
    'demo/util/Words.java': `package demo.util; public class Words { public static final String ONE = "${text}"; }`,
  });
  const folder = newFolder({ 'demo/Main.java': mainClass('System.out.print(demo.util.Words.ONE);'), ...words('一') });
  expect((await run(folder, ['demo/Main.java'])).output).toBe('一');
  writeFiles(folder, words('二'));
  expect((await run(folder, ['demo/Main.java'])).output).toBe('二');
});

test('Flink can read the class file of a function, whichever JDK has compiled it', async () => {
  const source = `import org.apache.flink.table.api.*;
    public class Main {
      public static class One extends org.apache.flink.table.functions.ScalarFunction { public Integer eval() { return 4711; } }
      public static void main(String[] args) {
        var tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
        tables.createTemporarySystemFunction("uno", One.class);
        System.out.print(tables.explainSql("SELECT uno()"));
      }
    }`;
  expect((await run(newFolder({ 'Main.java': source }), ['Main.java'])).output).toContain('4711');
});

test('a compile error is at its line and column, whatever warnings come first', async () => {
  const folder = newFolder({ 'Main.java': mainClass('sun.misc.Unsafe warned = null;\n\tint n = 未知;') });
  expect(await run(folder, ['Main.java'])).toMatchObject({
    error: {
      code: 'compile-failed',
      message: expect.stringContaining('未知'),
      file: path.join(folder, 'Main.java'),
      line: 5,
      column: 10,
    },
    exitCode: 1,
  });
});

test('a no-break space from a web page is explained', async () => {
  const { error } = await run(newFolder({ 'Main.java': mainClass('int\u00a0n;') }), ['Main.java']);
  expect(error).toMatchObject({
    message: expect.stringContaining('Replace each one with a space'),
    line: 4,
    column: 4,
  });
});

test('a file with a byte order mark and another name than its class fails at the line that threw', async () => {
  const folder = newFolder({ '草稿 1.java': `\uFEFF${mainClass('int n = 1;\nInteger.parseInt("x");')}` });
  expect(await run(folder, ['草稿 1.java'])).toMatchObject({
    error: {
      code: 'main-failed',
      message: expect.stringContaining('NumberFormatException'),
      file: path.join(folder, '草稿 1.java'),
      line: 5,
    },
    exitCode: 1,
  });
});

test('a file without a main says what to add', async () => {
  expect(await run(newFolder({ 'Main.java': 'class Main {}' }), ['Main.java'])).toMatchObject({
    error: { code: 'no-main', message: expect.stringContaining('public static void main') },
    exitCode: 1,
  });
});
