import { execa } from 'execa';
import path from 'node:path';
import { packageRoot } from '../../server/packageRoot';

export const CLI = path.join(packageRoot, 'dist', 'cli.js');

// On Windows no program can send another a Ctrl+C, so a message stands in for it.
const RELAY_CTRL_C = "--import=data:text/javascript,process.once('message',()=>process.emit('SIGINT')).channel.unref()";
const onWindows = process.platform === 'win32';

export function lakelab(cwd, args, options = {}) {
  return execa(process.execPath, [...(onWindows ? [RELAY_CTRL_C] : []), CLI, ...args], {
    ipc: onWindows,
    cwd,
    reject: false,
    env: options.env,
    input: options.input,
  });
}

/** Starts `lakelab run --json`. Its events gather as they come. */
export function startRun(cwd, args, options = {}) {
  const process = lakelab(cwd, ['run', '--json', ...args], options);
  const events = [];
  const finished = (async () => {
    for await (const line of process.iterable()) events.push(JSON.parse(line));
    const { exitCode, stderr } = await process;
    const of = (type) => events.filter((event) => event.type === type);
    const output = of('output').map(({ text }) => text);
    return {
      exitCode,
      stderr,
      events,
      rows: of('row').map(({ values }) => values),
      error: of('error')[0],
      output: output.join(''),
    };
  })();
  return { process, events, finished };
}

export const run = (cwd, args, options = {}) => startRun(cwd, args, options).finished;

/** A terminal sends it to the command's JVMs as well. */
export async function pressCtrlC(command, jvms) {
  if (onWindows) await command.sendMessage('Ctrl+C');
  else for (const pid of [...jvms, command.pid]) process.kill(pid, 'SIGINT');
}
