import { execa } from 'execa';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { jdkTool } from '../../server/toolchain/jdk';
import { debugIn, debugProcess } from '../support/debugClient';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { lineOf, ZOO, zooFile } from '../support/zoo';

const { lab, runtime } = sharedLab();
const cwd = path.dirname(zooFile);

function debugZoo(part, { lines = [], ...breakpoints } = {}, launch = {}) {
  const client = debugIn(lab);
  onTestFinished(() => client.send('disconnect'));
  return client.start(
    { program: zooFile, cwd, args: [part], ...launch },
    { lines: { [zooFile]: lines }, ...breakpoints },
  );
}

/** The value of an expression at every stop, to the program's end. */
async function atEachStop(client, expression) {
  const values = [];
  for (; await client.stopOrEnd(); await client.resume()) values.push(await client.valueOf(expression));
  return values;
}

const where = ({ frame }) => `${frame.name}:${frame.line}`;
const latest = (client, id) => client.events.findLast(({ body }) => body?.breakpoint?.id === id)?.body.breakpoint;

describe('breakpoints', () => {
  test.each([
    [{ condition: 'i % 4 == 1 && sum > 0' }, ['5', '9']],
    [{ hitCondition: '3' }, ['2']],
    [{ hitCondition: '>= 9' }, ['8', '9']],
    [{ hitCondition: '% 2', condition: 'twice(i) > 10' }, ['7', '9']],
  ])('%j', async (conditions, hits) => {
    const client = await debugZoo('count', { lines: [{ line: lineOf('loop'), ...conditions }] });
    expect(await atEachStop(client, 'i')).toEqual(hits);
  });

  test('a logpoint prints and goes on, and a failing condition stops and says why', async () => {
    const client = await debugZoo('count', {
      lines: [
        { line: lineOf('loop'), logMessage: '{NAME} i={i} {nope}', condition: 'i > 8' },
        { line: lineOf('sum'), condition: 'missing > 1' },
      ],
    });
    expect((await client.stop()).text).toMatch(/condition failed.*"missing"/);
    expect(client.output).toMatch(/^湖 i=9 <There is no variable.*"nope"/m);
    expect(await client.finish()).toBe(0);
  });

  test('one on a comment moves to the next statement, and one in a lambda binds', async () => {
    const client = await debugZoo('count', {
      lines: [{ line: lineOf('comment'), hitCondition: '1' }, lineOf('lambda')],
    });
    expect((await client.stop()).frame).toMatchObject({ line: lineOf('loop'), source: { path: zooFile } });
    expect(latest(client, client.at.hitBreakpointIds[0])).toMatchObject({ verified: true, line: lineOf('loop') });
    expect((await client.go()).frame.line).toBe(lineOf('lambda'));
  });

  test.each([[{ lines: [lineOf('late')] }], [{ methods: ['Zoo$Late#run'] }], [{ methods: ['动物.Zoo.Late#run'] }]])(
    '%j binds in each class loader that loads the class later',
    async (breakpoints) => {
      expect(await atEachStop(await debugZoo('loaders', breakpoints), '1')).toHaveLength(2);
    },
  );

  test('one that cannot bind says why, and one that is taken away no longer stops', async () => {
    const client = await debugZoo('count', { methods: ['Zoo#twice'] });
    await client.stop();
    const wishes = [
      'twice',
      'Zoo#nope',
      { name: 'Zoo#count', hitCondition: 'x' },
      { name: 'Zoo#spin', condition: '(' },
    ];
    expect((await client.breakAtMethods(wishes)).map(({ verified, message }) => verified || message)).toEqual([
      expect.stringContaining('Class#method'),
      expect.stringContaining('no code for a method nope'),
      expect.stringContaining('not a hit count'),
      expect.stringContaining('not a Java expression'),
    ]);
    expect(await client.finish()).toBe(0);
  });

  test('stopAt stops once', async () => {
    expect(await atEachStop(await debugZoo('count', {}, { stopAt: ['commit', 'Zoo#twice'] }), 'n')).toEqual(['0']);
  });

  test('a file with a BOM and CRLF has the same lines', async () => {
    const file = path.join(newFolder({ 'Zoo.java': `\ufeff${ZOO.replaceAll('\n', '\r\n')}` }), 'Zoo.java');
    const client = await debugIn(lab).start({ program: file, args: ['count'] }, { lines: { [file]: [lineOf('sum')] } });
    expect(await atEachStop(client, 'sum')).toEqual(['91']);
  });

  test('an uncaught exception stops where it is thrown, and the exit code is 1', async () => {
    const client = await debugZoo('fail', { exceptions: [{ filterId: 'uncaught' }] });
    expect(await client.stop()).toMatchObject({ reason: 'exception', frame: { line: lineOf('throw') } });
    expect(await client.send('exceptionInfo', client.at)).toMatchObject({
      exceptionId: 'java.lang.IllegalStateException',
      description: expect.stringContaining('no luck'),
    });
    expect(await client.finish()).toBe(1);
  });

  test('a caught exception stops if it is of a class that was named', async () => {
    const client = await debugZoo('fail', { exceptions: [{ filterId: 'caught', condition: 'NumberFormatException' }] });
    expect((await client.stop()).text).toContain('For input string: "x"');
  });
});

describe('control', () => {
  test('steps go in, over and out, past the JDK and the classes of lambdas', async () => {
    const client = await debugZoo('count', { lines: [{ line: lineOf('loop'), hitCondition: '1' }, lineOf('jdk')] });
    await client.stop();
    const trail = [];
    for (const command of ['stepIn', 'stepOut', 'next', 'continue', 'stepIn', 'stepIn', 'stepOut', 'next']) {
      trail.push(where(await client.go(command)));
    }
    expect(trail).toEqual([
      `Zoo.twice:${lineOf('twice')}`,
      `Zoo.count:${lineOf('loop')}`,
      `Zoo.count:${lineOf('comment') - 1}`,
      `Zoo.count:${lineOf('jdk')}`,
      `Zoo.count:${lineOf('apply')}`,
      `Zoo.lambda$count$0:${lineOf('lambda')}`,
      `Zoo.count:${lineOf('apply')}`,
      `Zoo.count:${lineOf('sum')}`,
    ]);
  });

  test.each([false, true])('with holdAllThreads %s', async (holdAllThreads) => {
    const client = await debugZoo('spin', { lines: [lineOf('spin')] }, { holdAllThreads });
    expect((await client.stop()).allThreadsStopped).toBe(holdAllThreads);
    const before = await client.valueOf('ticks');
    await new Promise((resolve) => setTimeout(resolve, 200));
    expect((await client.valueOf('ticks')) === before).toBe(holdAllThreads);
    expect((await client.send('threads')).threads[0].name).toBe('main');
  });

  test('pause holds a program that runs, and continue lets it go on', async () => {
    const client = await debugZoo('spin');
    await expect.poll(() => client.output).toContain('spinning');
    const ticker = (await client.send('threads')).threads.find(({ name }) => name === 'ticker');
    const ticksAtPause = async () => {
      await client.send('pause', { threadId: ticker.id });
      expect(await client.stop()).toMatchObject({ reason: 'pause', threadId: ticker.id });
      const ticks = await client.valueOf('ticks');
      await client.resume();
      return ticks;
    };
    const first = await ticksAtPause();
    await expect.poll(ticksAtPause).not.toBe(first);
  });

  test('restart runs it anew with the same breakpoints, and stop ends it where it stands', async () => {
    const client = await debugZoo('count', {
      lines: [lineOf('sum')],
      methods: [{ name: 'Zoo#twice', hitCondition: '2' }],
    });
    await client.stop();
    await client.send('restart');
    expect(where(await client.stop())).toBe(`Zoo.twice:${lineOf('twice')}`);
    expect(where(await client.go())).toBe(`Zoo.count:${lineOf('sum')}`);
    await client.send('disconnect');
    expect(client.events.filter(({ event }) => /exited|terminated/.test(event))).toHaveLength(2);
    expect(client.output).not.toContain('sum 91');
  });

  test.each([
    [{}, /needs "program"/],
    [{ program: 'absent.sql' }, /absent\.sql/],
    [{ port: 'x' }, /needs "port"/],
  ])('%j is refused', async (configuration, reason) => {
    await expect(debugProcess(cwd).start(configuration)).rejects.toThrow(reason);
  });
});

describe('attach', () => {
  test('stops a JVM that listens, which runs on afterwards', async () => {
    const { jdk } = (await runtime()).tools;
    const folder = newFolder({ 'src/动物/Zoo.java': ZOO });
    const file = path.join(folder, 'src', '动物', 'Zoo.java');
    const inFolder = execa({ cwd: folder, env: { LC_ALL: 'C.UTF-8' } });
    await inFolder(jdkTool(jdk, 'javac'), ['-g', '-encoding', 'UTF-8', '-d', 'out', file]);
    const agent = '-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0';
    const jvm = inFolder(jdkTool(jdk, 'java'), [agent, '-cp', 'out', '动物.Zoo', 'count']);
    const port = /\d+/.exec(String(await once(jvm.stdout, 'data')))[0];

    const sourceFolders = [path.join(folder, 'src')];
    const client = await debugProcess(folder).start({ port, sourceFolders }, { lines: { [file]: [lineOf('loop')] } });
    expect((await client.stop()).frame).toMatchObject({ line: lineOf('loop'), source: { path: file } });
    await client.send('disconnect');
    expect((await jvm).stdout).toContain('sum 91');
  });

  test('says so if what listens is no JVM', async () => {
    const server = net.createServer((socket) => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n')).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    await expect(debugProcess(cwd).start({ port: server.address().port })).rejects.toThrow(/No JVM waits.*-agentlib/);
  });
});
