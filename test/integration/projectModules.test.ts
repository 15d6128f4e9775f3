import { expect, test } from 'vitest';
import { run } from '../support/cli';
import { newFolder } from '../support/folders';
import { MAIN, mainClass, PAIMON_ON_FLINK, pom } from '../support/poms';
import { ARTICLE } from '../support/scripts';

const project = newFolder({
  'pom.xml': pom('parent', {
    modules: ['app', '函数 udf', 'unrelated'],
    dependencies: PAIMON_ON_FLINK.map((each) => `${each}:provided`),
  }),
  '函数 udf/pom.xml': pom('udf', { parent: 'parent' }),
  '函数 udf/src/main/java/udf/Greet.java': `package udf;
    public class Greet extends org.apache.flink.table.functions.ScalarFunction {
      public String eval(String name) { return "你好 " + name; }
    }`,
  'unrelated/pom.xml': pom('unrelated', { parent: 'parent' }),
  'unrelated/src/main/java/Broken.java': 'This module is not built.',
  'app/pom.xml': pom('app', { parent: 'parent', dependencies: ['demo:udf:1'] }),
  [`app/${MAIN}`]: mainClass(
    `TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
     tables.createTemporaryFunction("greet", udf.Greet.class);
     System.out.println(tables.executeSql("SELECT greet('main')").collect().next());`,
    ['org.apache.flink.table.api.*'],
  ),
  'app/src/test/java/Scratch.java': `class Scratch {
    public static void main(String[] args) { System.out.print(new udf.Greet().eval("scratch")); }
  }`,
  'app/query.sql': `${ARTICLE}CREATE TEMPORARY FUNCTION greet AS 'udf.Greet';\nSELECT greet(v) FROM t;`,
});

test("a main runs with its parent's provided dependencies and the module that it uses", async () => {
  expect(await run(project, [`app/${MAIN}`])).toMatchObject({
    error: undefined,
    output: expect.stringContaining('+I[你好 main]'),
    exitCode: 0,
  });
});

test("a script runs on its module's classpath", async () => {
  expect(await run(project, ['app/query.sql'])).toMatchObject({
    error: undefined,
    rows: [['1', 'a'], ['你好 a']],
    exitCode: 0,
  });
});

test("a main that Maven does not compile runs on its module's classpath", async () => {
  expect(await run(project, ['app/src/test/java/Scratch.java'])).toMatchObject({
    error: undefined,
    output: '你好 scratch',
  });
});
