import { t } from '@vscode/l10n';
import { onlyLogged, type Signature } from '../signature';

/** How an embedded cluster behaves, and mistakes in Java code. */
export const CLUSTER: Signature[] = [
  {
    code: 'heartbeat-timeout',
    text: /[Hh]eartbeat of (?:Task|Job|Resource)Manager with id .*timed out/,
    explain: () =>
      t(
        'The JVM stood still for too long: at a breakpoint, or short of memory. To debug, set heartbeat.timeout and pekko.ask.timeout to 1 h, and the parallelism to 1.',
      ),
  },
  {
    code: 'closed-class-loader',
    text: /Trying to access closed classloader/,
    when: (_, { lines }) =>
      lines.some(({ text, frames }) => /in thread "Thread-|ShutdownHook/.test(text + frames.join())),
    weight: 'harmless',
    explain: () =>
      t(
        "This is harmless: it comes as the program exits, when Hadoop's shutdown hook uses the class loader of a job that has ended. Setting classloader.check-leaked-classloader to false silences it.",
      ),
  },
  {
    code: 'closed-class-loader',
    text: /Trying to access closed classloader/,
    explain: () =>
      t(
        'Something, often a Hadoop configuration, has kept the class loader of a job that has ended. At the exit of a run that worked it is harmless. Set classloader.check-leaked-classloader to false.',
      ),
  },
  {
    code: 'too-few-network-buffers',
    text: /Insufficient number of network buffers/,
    explain: () =>
      t(
        'The embedded cluster has too little network memory for this parallelism. Lower parallelism.default, or raise taskmanager.memory.network.min and .max.',
      ),
  },
  {
    code: 'rest-port-taken',
    text: /Could not start rest endpoint on any port in port range ([\d-]+)/,
    explain: (name) =>
      t('Port {0} is taken, by another run or by a local cluster. Stop that, or set rest.bind-port to 0.', name),
  },
  {
    code: 'cluster-shut-down',
    text: /MiniCluster is not yet running or has already been shut down/,
    when: onlyLogged,
    weight: 'harmless',
    explain: () =>
      t('This is harmless. The job had ended, and its cluster with it, when the result fetcher asked once more.'),
  },
  {
    code: 'cluster-shut-down',
    text: /MiniCluster is not yet running or has already been shut down/,
    weight: 'hint',
    explain: () =>
      t("The job's cluster stopped when the job ended. If the job failed, the cause is earlier in the log."),
  },
  {
    code: 'too-few-slots',
    text: /NoResourceAvailableException/,
    explain: () =>
      t(
        'An operator wants more parallelism than the cluster has slots; Paimon can infer a high one from its buckets. Lower the parallelism, or raise taskmanager.numberOfTaskSlots.',
      ),
  },
  {
    code: 'empty-topology',
    text: /No operators defined in streaming topology/,
    explain: () =>
      t(
        'env.execute() has nothing to run, because executeSql submits its job by itself. Remove env.execute(), and call await() on the result of executeSql.',
      ),
  },
  {
    code: 'erased-lambda-type',
    text: /could not be determined automatically, due to type erasure|generic type parameters of '\w+' are missing/,
    explain: () => t('A lambda does not keep its generic types. Add .returns(…) after it, or use an anonymous class.'),
  },
  {
    code: 'malformed-file-uri',
    text: /Found local file path with authority '([^']*)'/,
    explain: (name) => t('With two slashes, "{0}" is taken for a host. Write file:/// with three.', name),
  },
  {
    code: 'several-statements',
    text: /only single statement supported/,
    explain: () => t('executeSql takes one statement. Split the script, or run it as a .sql file with Lakelab.'),
  },
];
