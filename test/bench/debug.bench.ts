import { execa } from 'execa';
import { once } from 'node:events';
import path from 'node:path';
import { test } from 'vitest';
import { jdkTool } from '../../server/toolchain/jdk';
import { lakelab } from '../support/cli';
import { debugIn, debugProcess } from '../support/debugClient';
import { builtInRuntime, openLab } from '../support/lab';
import { ARTICLE } from '../support/scripts';
import { alternate, compare, median, report, timed } from './measure';
import { plainFlink, scriptFile } from './plainFlink';

const STEPS = 60;

/** From the launch to a stop in the commit, with its source and its variables. */
async function toFirstStop(client, stopAt = 'FileStoreCommitImpl#commit') {
  const program = scriptFile(ARTICLE);
  await client.start({ program, cwd: path.dirname(path.dirname(program)), stopAt: [stopAt] });
  await client.stop();
  return client.locals();
}

async function underJdb(plain, jdb) {
  const jvm = plain(scriptFile(ARTICLE), ['-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0']);
  const port = /\d+/.exec(String(await once(jvm.stdout, 'data')))[0];
  const session = execa(jdb, ['-connect', `com.sun.jdi.SocketAttach:hostname=127.0.0.1,port=${port}`]);
  let said = '';
  session.stdout.on('data', (chunk) => (said += chunk));
  const hear = async (text) => {
    while (!said.includes(text)) await once(session.stdout, 'data');
  };
  await hear('main[1]');
  session.stdin.write('stop in org.apache.paimon.operation.FileStoreCommitImpl.commit\ncont\n');
  await hear('Breakpoint hit');
  return () => (jvm.kill('SIGKILL'), session.kill(), Promise.allSettled([jvm, session]));
}

test('first stop', async () => {
  await lakelab(process.cwd(), ['warm']);
  const [plain, { tools }, { lab }] = [await plainFlink(), await builtInRuntime(), openLab()];
  const ours = (connect) => async () => {
    let client;
    const ms = await timed(() => toFirstStop((client = connect())));
    await client.finish();
    await client.send('disconnect');
    return ms;
  };
  const theirs = async () => {
    let end;
    const ms = await timed(async () => (end = await underJdb(plain, jdkTool(tools.jdk, 'jdb'))));
    await end();
    return ms;
  };
  const warm = ours(() => debugIn(lab));
  await warm();
  const [coldMs, warmMs, baseline] = await alternate(
    5,
    ours(() => debugProcess(process.cwd())),
    warm,
    theirs,
  );
  compare('Launch to the first stop, beside jdb', coldMs, baseline);
  compare('The same with a warm engine', warmMs, baseline);
  await lab.dispose();
});

test('step', async () => {
  const client = debugProcess(process.cwd());
  await toFirstStop(client, 'FileStoreCommitImpl#tryCommitOnce');
  await client.send('stackTrace', client.at);
  const times = [];
  for (let step = 0; step < STEPS; step++) {
    // All that an editor asks after a step.
    const shown = async () => {
      await client.resume('next');
      await client.stop(20);
      await Promise.all([client.send('threads'), client.locals()]);
    };
    times.push(await timed(shown));
  }
  report('A step, with its threads, stack and variables', `${median(times).toFixed(0)} ms`);
  report(`The slowest of ${STEPS}`, `${Math.max(...times).toFixed(0)} ms`);
});
