import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Runtime } from '../toolchain/runtime';
import { properties } from './jvmOptions';

/** The root is at WARN. Those above INFO tell of housekeeping, or warn of what is normal in an embedded run. */
const LEVELS = {
  'org.apache.paimon': 'INFO',
  'org.apache.paimon.disk': 'WARN',
  'org.apache.paimon.io.cache': 'WARN',
  'org.apache.paimon.flink.AbstractFlinkTableFactory': 'WARN',
  'org.apache.paimon.flink.sink.FlinkSinkBuilder': 'ERROR',
  'org.apache.paimon.utils.HadoopUtils': 'ERROR',
  'org.apache.flink.runtime.jobmaster.JobMaster': 'ERROR',
  'org.apache.flink.runtime.metrics.util': 'ERROR',
  'org.apache.hadoop.util.NativeCodeLoader': 'ERROR',
  'org.apache.flink.configuration': 'ERROR',
  'org.apache.flink.metrics.MetricGroup': 'ERROR',
  'org.apache.flink.runtime.security': 'ERROR',
  'org.apache.flink.runtime.util.HadoopUtils': 'ERROR',
  'org.apache.flink.runtime.webmonitor.WebMonitorUtils': 'ERROR',
  'org.apache.flink.streaming.api.operators.collect': 'ERROR',
};

const PATTERN = '%d{HH:mm:ss.SSS} %p %c{1} - %m%n';

interface Backend {
  artifacts: string[];
  /** The files in which a project would have its own configuration. */
  ownFiles: RegExp;
  /** `save` writes a file and gives its URL. */
  options(levels: [logger: string, level: string][], save: (name: string, lines: string[]) => string): string[];
}

const BACKENDS: Backend[] = [
  {
    artifacts: ['log4j-slf4j-impl', 'log4j-slf4j2-impl'],
    ownFiles: /^log4j2(-test)?\./,
    options: (levels, save) => [
      `-Dlog4j.configurationFile=${save('log4j2.properties', [
        ...[
          'type=Console',
          'name=log',
          'target=SYSTEM_ERR',
          'layout.type=PatternLayout',
          `layout.pattern=${PATTERN}`,
        ].map((line) => `appender.log.${line}`),
        'rootLogger.level=WARN',
        'rootLogger.appenderRef.log.ref=log',
        ...levels.flatMap(([name, level], index) => [
          `logger.l${index}.name=${name}`,
          `logger.l${index}.level=${level}`,
        ]),
      ])}`,
    ],
  },
  {
    artifacts: ['slf4j-log4j12', 'slf4j-reload4j'],
    ownFiles: /^log4j\.(properties|xml)$/,
    options: (levels, save) => [
      `-Dlog4j.configuration=${save('log4j.properties', [
        'log4j.rootLogger=WARN, log',
        'log4j.appender.log=org.apache.log4j.ConsoleAppender',
        'log4j.appender.log.target=System.err',
        'log4j.appender.log.layout=org.apache.log4j.PatternLayout',
        `log4j.appender.log.layout.ConversionPattern=${PATTERN}`,
        ...levels.map(([name, level]) => `log4j.logger.${name}=${level}`),
      ])}`,
    ],
  },
  {
    artifacts: ['logback-classic'],
    ownFiles: /^logback(-test)?\./,
    options: (levels, save) => [
      `-Dlogback.configurationFile=${save('logback.xml', [
        '<configuration><appender name="lakelab" class="ch.qos.logback.core.ConsoleAppender"><target>System.err</target>',
        `<encoder><pattern>${PATTERN.replace('%c{1}', '%c{0}')}</pattern></encoder></appender>`,
        ...levels.map(([name, level]) => `<logger name="${name}" level="${level}"/>`),
        '<root level="WARN"><appender-ref ref="lakelab"/></root></configuration>',
      ])}`,
    ],
  },
  {
    artifacts: ['slf4j-simple'],
    ownFiles: /^simplelogger\.properties$/,
    options: (levels) =>
      properties('org.slf4j.simpleLogger.', {
        defaultLogLevel: 'WARN',
        cacheOutputStream: 'true',
        showDateTime: 'true',
        dateTimeFormat: 'HH:mm:ss.SSS',
        showThreadName: 'false',
        showShortLogName: 'true',
        ...Object.fromEntries(levels.map(([name, level]) => [`log.${name}`, level])),
      }),
  },
];

/** A log configuration for whichever logger is on the classpath, unless the project has its own. */
export function logOptions({ artifacts, classFolders }: Runtime, scratch: string, ownLogger?: string): string[] {
  const resources = classFolders.filter(existsSync).flatMap((folder) => readdirSync(folder));
  const levels = Object.entries({ ...(ownLogger && { [ownLogger]: 'INFO' }), ...LEVELS });
  const save = (name: string, lines: string[]) => {
    writeFileSync(path.join(scratch, name), lines.join('\n'));
    return pathToFileURL(path.join(scratch, name)).href;
  };
  return BACKENDS.filter((backend) => artifacts.some(({ name }) => backend.artifacts.includes(name)))
    .filter((backend) => !resources.some((name) => backend.ownFiles.test(name)))
    .flatMap((backend) => [...backend.options(levels, save), '-Dlakelab.separateLog=true']);
}
