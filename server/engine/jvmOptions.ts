import path from 'node:path';
import { UTF8_OPTIONS } from '../toolchain/jdk';
import type { Runtime } from '../toolchain/runtime';

/** Those of Flink's distribution. Our runner needs java.lang, java.io and java.net as well. */
export const MODULE_OPTIONS = [
  ...'java.lang java.lang.reflect java.net java.io java.nio sun.nio.ch java.text java.time java.util java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks'
    .split(' ')
    .map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
  ...['java.base/sun.net.util', 'java.rmi/sun.rmi.registry', 'java.security.jgss/sun.security.krb5'].map(
    (name) => `--add-exports=${name}=ALL-UNNAMED`,
  ),
];

const SPEED_OPTIONS = [
  // Keeps the optimising compiler off the cores during start-up, and still lets it at the loops of a large job.
  '-XX:Tier4InvocationThreshold=500000',
  '-XX:Tier4MinInvocationThreshold=60000',
  '-XX:Tier4CompileThreshold=1000000',
  '-XX:Tier4BackEdgeThreshold=2000000',
  '-XX:+UnlockDiagnosticVMOptions',
  '-XX:-BytecodeVerificationRemote',
];

/** G1 is as quick to start as the others, the quickest on a large write, and gives memory back when we are idle. */
const COLLECTOR_OPTIONS = ['-XX:+UseG1GC', '-XX:MinHeapFreeRatio=10', '-XX:MaxHeapFreeRatio=30'];

/** These win over whatever a program or a SET asks for. */
export const FORCED_SETTINGS = {
  'rest.address': '127.0.0.1',
  'rest.bind-address': '127.0.0.1',
  'rest.bind-port': '0',
  'jobmanager.bind-host': '127.0.0.1',
  'taskmanager.bind-host': '127.0.0.1',
  'taskmanager.host': '127.0.0.1',
  'web.submit.enable': 'false',
};

/** These hold unless a program or a SET asks for something else. */
const USUAL_SETTINGS = {
  // Else Flink asks Hadoop for the user, which fails on JDK 23 and later.
  'security.delegation.tokens.enabled': 'false',
};

const SLOTS = 256;

const SHARED_CLUSTER_SETTINGS = {
  // A slot costs nothing until it is used, and each streaming job holds on to its own.
  'taskmanager.numberOfTaskSlots': `${SLOTS}`,
  'taskmanager.memory.managed.size': `${SLOTS * 128} mb`,
  // Batch shuffles would take a quarter of the 2,048 network buffers each. This leaves some for every slot.
  'taskmanager.network.sort-shuffle.min-buffers': '8',
  // These gather requests on a large cluster, and would add 100 ms or more to every job here.
  'slotmanager.requirement-check.delay': '0 ms',
  'slotmanager.declare-need-resource.delay': '0 ms',
  'slot.request.max-interval': '0 ms',
  // Else a task that ignores its cancellation ends the TaskManager, and all other jobs with it.
  'task.cancellation.timeout': '0',
  'jobstore.max-capacity': '50',
  // The Jobs view reads its rates from these counters.
  'metrics.fetcher.update-interval': '1 s',
};

/** Only a cluster's start can honour these, so a job with such a `key=value` gets a cluster of its own. */
const OWN_CLUSTER_SETTINGS =
  /^(taskmanager\.|metrics\.|high-availability|local\.number-taskmanager|heartbeat\.|pekko\.|akka\.|io\.tmp|slot|jobmanager\.(scheduler=[Aa]daptive$|execution|adaptive)|scheduler-mode|security\.delegation\.tokens\.enabled=true)/;

/** Compressing what one JVM hands to itself only slows a large write. */
function withoutShuffleCompression(flink = '1.20'): Record<string, string> {
  return /^1\.1\d\b/.test(flink)
    ? { 'taskmanager.network.batch-shuffle.compression.enabled': 'false' }
    : { 'taskmanager.network.compression.codec': 'NONE' };
}

/** What Flink needs in any JVM, whoever starts it. */
export function flinkOptions({ tools, runner }: Runtime): string[] {
  return [
    ...MODULE_OPTIONS,
    ...(tools.jdk.major >= 24 ? ['--enable-native-access=ALL-UNNAMED', '--sun-misc-unsafe-memory-access=allow'] : []),
    ...UTF8_OPTIONS,
    ...properties('lakelab.forced.', FORCED_SETTINGS),
    ...properties('lakelab.usual.', USUAL_SETTINGS),
    ...(runner.isForOldFlink ? ['-Dlakelab.bindsWithoutAddress=true'] : []),
  ];
}

export function jvmOptions(runtime: Runtime, scratch: string): string[] {
  const { tools, versions } = runtime;
  const theirs = [...tools.jvmOptions, process.env.JAVA_TOOL_OPTIONS, process.env.JDK_JAVA_OPTIONS].join(' ');
  return [
    ...flinkOptions(runtime),
    ...SPEED_OPTIONS,
    ...(/\+Use\w+GC\b/.test(theirs) ? [] : COLLECTOR_OPTIONS),
    '-XX:+ExitOnOutOfMemoryError',
    '-XX:+DisplayVMOutputToStderr',
    '-XX:-PrintWarnings',
    '-Xlog:disable',
    // Both would leave files behind.
    '-XX:-UsePerfData',
    `-XX:ErrorFile=${path.join(scratch, 'crash.log')}`,
    `-Dlakelab.scratch=${scratch}`,
    `-Dlakelab.ownClusterSettings=${OWN_CLUSTER_SETTINGS.source}`,
    ...properties('lakelab.cluster.', {
      ...SHARED_CLUSTER_SETTINGS,
      ...withoutShuffleCompression(versions.flink),
      'io.tmp.dirs': scratch,
      'web.tmpdir': scratch,
    }),
  ];
}

export function properties(prefix: string, values: Record<string, string>): string[] {
  return Object.entries(values).map(([key, value]) => `-D${prefix}${key}=${value}`);
}
