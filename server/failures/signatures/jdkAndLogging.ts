import { t } from '@vscode/l10n';
import type { Signature } from '../signature';

const CLASS_VERSION_OF_JAVA_0 = 44;

/** The JDK, native libraries, and loggers. */
export const JDK_AND_LOGGING: Signature[] = [
  {
    code: 'closed-jdk-module',
    text: /Failed to initialize MemoryUtil/,
    explain: () =>
      t(
        "Arrow, which Fluss uses, needs a part of the JDK that is closed. Start Java with --add-opens=java.base/java.nio=ALL-UNNAMED. Lakelab's Run does.",
      ),
  },
  {
    code: 'closed-jdk-module',
    text: /module ([\w.]+) does not "(?:opens|exports) ([\w.]+)"/,
    explain: (name, other) =>
      t(
        "Flink reflects into a part of the JDK that is closed since Java 16. Start Java with --add-opens={0}/{1}=ALL-UNNAMED. Lakelab's Run passes the flags of Flink's distribution.",
        name,
        other,
      ),
  },
  {
    code: 'jdk-mismatch',
    text: /getSubject is (?:not supported|supported only)/,
    explain: () =>
      t(
        'Hadoop before 3.4.3 does not work on JDK 23 and later. Use JDK 17 or 21, or Hadoop 3.4.3. For Paimon on a local folder, security.delegation.tokens.enabled=false is enough.',
      ),
  },
  {
    code: 'jdk-mismatch',
    text: /(?:more recent version of the Java Runtime \(class file version|class file has wrong version|Unsupported major\.minor version) (\d+)/,
    explain: (version) =>
      t(
        'The JDK is too old for one of the jars, which needs Java {0}. Use a newer JDK.',
        Number(version) - CLASS_VERSION_OF_JAVA_0,
      ),
  },
  {
    code: 'jdk-mismatch',
    text: /(?:invalid (?:target|source) release:|release version|无效的(?:目标|源)发行版[:：]|不支持发行版本) ?([\d.]+)/,
    explain: (name) =>
      t(
        'The pom compiles for Java {0}, and the JDK is older. Use a newer JDK, or lower maven.compiler.release, .source and .target.',
        name,
      ),
  },
  {
    code: 'rocksdb-native-library',
    text: /UnsatisfiedLinkError.*rocksdbjni|Could not load the native RocksDB library/,
    explain: () =>
      t(
        "RocksDB's native library does not load on this system; older ones have none for Apple Silicon. Use the hashmap state backend here, or a newer Flink.",
      ),
  },
  {
    code: 'logging-loop',
    text: /cannot be present with log4j-to-slf4j|Detected both log4j-over-slf4j/,
    explain: () =>
      t(
        'Two logging bridges pass lines to each other for ever. Keep one direction: remove log4j-slf4j-impl or log4j-to-slf4j, and slf4j-log4j12 or log4j-over-slf4j.',
      ),
  },
  {
    code: 'missing-slf4j-binding',
    text: /Failed to load class "org\.slf4j\.impl\.Static(?:Logger|MDC)Binder"|No SLF4J providers were found/,
    weight: 'harmless',
    explain: () =>
      t(
        'This is harmless, but nothing is logged, which can hide a job that keeps restarting. Add log4j-slf4j-impl for SLF4J 1.7, or log4j-slf4j2-impl for SLF4J 2.',
      ),
  },
  {
    code: 'conflicting-slf4j-bindings',
    text: /Class path contains multiple SLF4J (?:bindings|providers)/,
    weight: 'harmless',
    explain: () =>
      t(
        'This is harmless, but your log configuration may be the one that is ignored. Exclude the extra binding, which Hadoop or Hive often brings.',
      ),
  },
  {
    code: 'missing-log-configuration',
    text: /No appenders could be found for logger|No [Ll]og4j ?2 configuration file found/,
    weight: 'harmless',
    explain: () =>
      t(
        'This is harmless, but little is logged. Add a log4j2.properties, or a log4j.properties for log4j 1, to src/main/resources.',
      ),
  },
  {
    code: 'jdk-warning',
    text: /An illegal reflective access operation has occurred|A terminally deprecated method in sun\.misc\.Unsafe/,
    weight: 'harmless',
    explain: () => t("This is harmless. The JDK warns of something that Flink's libraries do, and lets them."),
  },
];
