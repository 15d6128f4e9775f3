import { describe, expect, test } from 'vitest';
import { run } from '../support/cli';
import { newFolder, writeFiles } from '../support/folders';
import { firstOf } from '../support/matrix';
import { FLINK_CORE, MAIN, mainClass, pom } from '../support/poms';

const PROGRAM = mainClass(
  `LoggerFactory.getLogger("org.apache.paimon.Commit").info("from Paimon");
   LoggerFactory.getLogger("org.apache.flink.Task").info("from Flink");
   LoggerFactory.getLogger(Main.class).info("from the program 日志");`,
  ['org.slf4j.LoggerFactory'],
);

test('a project without a logger is lent one', async () => {
  const project = newFolder({ 'pom.xml': pom('app', { dependencies: [FLINK_CORE] }), [MAIN]: PROGRAM });
  expect(await run(project, [MAIN])).toMatchObject({
    output: '',
    stderr: expect.stringContaining('INFO Commit - from Paimon'),
  });
});

describe.each(
  firstOf([
    {
      logger: 'log4j 2',
      dependencies: ['log4j-slf4j-impl', 'log4j-core'].map((name) => `org.apache.logging.log4j:${name}:2.25.5`),
      file: 'log4j2.xml',
      own: `<Configuration><Appenders><Console name="out"><PatternLayout pattern="own %m%n"/></Console></Appenders>
      <Loggers><Root level="INFO"><AppenderRef ref="out"/></Root></Loggers></Configuration>`,
    },
    {
      logger: 'log4j 1',
      dependencies: ['org.slf4j:slf4j-reload4j:1.7.36'],
      file: 'log4j.properties',
      own: `log4j.rootLogger=INFO, out
      log4j.appender.out=org.apache.log4j.ConsoleAppender
      log4j.appender.out.layout=org.apache.log4j.PatternLayout
      log4j.appender.out.layout.ConversionPattern=own %m%n`,
    },
    {
      logger: 'logback',
      dependencies: ['ch.qos.logback:logback-classic:1.2.13'],
      file: 'logback.xml',
      own: `<configuration><appender name="out" class="ch.qos.logback.core.ConsoleAppender">
      <encoder><pattern>own %m%n</pattern></encoder></appender>
      <root level="INFO"><appender-ref ref="out"/></root></configuration>`,
    },
  ]),
)('$logger', ({ dependencies, file, own }) => {
  test("is configured for a project that has no configuration, and the project's own is left alone", async () => {
    const project = newFolder({
      'pom.xml': pom('app', { dependencies: [FLINK_CORE, ...dependencies] }),
      [MAIN]: PROGRAM,
    });
    const supplied = await run(project, [MAIN]);
    expect(supplied).toMatchObject({ error: undefined, output: '' });
    expect(supplied.stderr).toContain('INFO Commit - from Paimon');
    expect(supplied.stderr).toContain('INFO Main - from the program 日志');
    expect(supplied.stderr).not.toContain('from Flink');

    writeFiles(project, { [`src/main/resources/${file}`]: own });
    const leftAlone = await run(project, [MAIN]);
    expect(leftAlone.output).toContain('own from Flink');
    expect(leftAlone.stderr).not.toContain('from Paimon');
  });
});
