import { execa } from 'execa';
import { once } from 'node:events';
import { createServer } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { silentTask } from '../../server/common/task';
import { FORCED_SETTINGS, MODULE_OPTIONS } from '../../server/engine/jvmOptions';
import { resolveDependencies } from '../../server/toolchain/artifacts';
import { shortClasspath } from '../../server/toolchain/jars';
import { javac } from '../../server/toolchain/javac';
import { jdkTool, UTF8_OPTIONS } from '../../server/toolchain/jdk';
import { newFolder } from './folders';
import { openLab } from './lab';

const SETTINGS = {
  ...FORCED_SETTINGS,
  'security.delegation.tokens.enabled': 'false',
  'taskmanager.memory.managed.size': '1 gb',
  'taskmanager.network.sort-shuffle.min-buffers': '8',
};

export const gatewayAt = (url, more = {}) => ({
  name: 'test',
  url,
  howToAuthorize: '',
  authorization: async () => undefined,
  ...more,
});

/** They start sooner, and a test is over before the optimising compiler would pay. */
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

/** A cluster in one process and a SQL Gateway in another, with nothing of our runner in them. */
export async function startCluster(stack = {}, { settings = {}, jvmOptions = QUICK_START } = {}) {
  const { tools, artifacts, versions } = await openLab({ stack }).runtime();
  const gatewayJar = [`org.apache.flink:flink-sql-gateway:${versions.flink}`];
  const added = await resolveDependencies(tools, [gatewayJar], silentTask());
  const jars = [...new Set([...artifacts, ...added].map(({ file }) => file))];
  const into = newFolder();
  const sources = [path.join(__dirname, 'RealCluster.java')];
  const { succeeded, log } = await javac(tools, { sources, classpath: jars, into }, silentTask());
  if (!succeeded) throw new Error(log);
  const options = [
    ...[...MODULE_OPTIONS, ...UTF8_OPTIONS, ...jvmOptions, '-Xmx1g'],
    ...['-Dorg.slf4j.simpleLogger.defaultLogLevel=off', `-Djava.io.tmpdir=${newFolder()}`],
    ...['-cp', [into, ...(await shortClasspath(tools.cache, jars, silentTask()))].join(path.delimiter)],
  ];
  const start = (role, more = {}) => {
    const args = Object.entries({ ...SETTINGS, ...settings, ...more }).flat();
    return execa(jdkTool(tools.jdk, 'java'), [...options, 'RealCluster', role, ...args], { reject: false });
  };
  const processes = { cluster: start('cluster'), gateway: start('gateway') };
  const clusterPort = await portOf(processes.cluster);
  const connectGateway = () => (processes.gateway.stdin.write(`${clusterPort}\n`), portOf(processes.gateway));
  const gatewayPort = await connectGateway();
  const [url, webUi] = [gatewayPort, clusterPort].map((port) => `http://127.0.0.1:${port}`);
  /** It halts, and says goodbye to no one. */
  const kill = async (role) => void (await (processes[role].stdin.end(), processes[role]));
  return {
    url,
    webUi,
    kill,
    pids: Object.values(processes).map(({ pid }) => pid),
    /** As the cluster itself has them, with no gateway between. */
    jobs: async () => (await (await fetch(`${webUi}/jobs`)).json()).jobs,
    async reviveGateway() {
      processes.gateway = start('gateway', { 'rest.bind-port': gatewayPort });
      await connectGateway();
    },
    stop: () => Promise.all(Object.keys(processes).map(kill)),
  };
}

async function portOf(process) {
  const [said] = await Promise.race([once(process.stdout, 'data'), process.then(({ stderr }) => [stderr])]);
  const [, port] = /^port (\d+)/.exec(said) ?? [];
  if (!port) throw new Error(`It has not started: ${said}`);
  return port;
}

/** A server on loopback for one test. `answer` gives a Response, or nothing to drop the connection. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const request = { method: incoming.method, path: incoming.url, headers: incoming.headers };
    requests.push(Object.assign(request, { body: await text(incoming) }));
    const response = await Promise.resolve(answer(request)).catch(() => undefined);
    if (!response) return outgoing.destroy();
    const location = response.headers.get('location');
    outgoing.writeHead(response.status, location ? { location } : {}).end(await response.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

export const forward = ({ method, path, body }, url) => fetch(url + path, { method, body: body || undefined });
