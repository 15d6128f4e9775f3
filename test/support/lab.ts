import path from 'node:path';
import { Cache } from '../../server/common/cache';
import { silentTask } from '../../server/common/task';
import { Lab } from '../../server/lab';
import { newFolder } from './folders';

/** A lab in a folder of its own, as the editor would hold it. */
export function openLab({ stack = {}, idleMs = 600_000, workspace = newFolder(), ...tools } = {}) {
  const toolchain = { cache: new Cache(), jvmOptions: [], ...tools };
  const lab = new Lab(() => ({ toolchain, usualStack: stack, idleMs }));
  const source = { language: 'sql', file: path.join(workspace, 'script.sql'), text: '', workspace };
  const seen = { log: [], output: '' };
  lab.on('log', (line) => seen.log.push(line)).on('output', (_, text) => (seen.output += text));

  /** Runs text as a selection, so that the session goes on. Gives the last result's cells, and the events. */
  async function sql(text, { signal, onEvent, ...request } = {}) {
    const events = [];
    const listener = (event) => {
      events.push(event);
      onEvent?.(event);
    };
    const span = { start: 0, end: text.length };
    await lab.runSql({ ...source, text, session: 'test', span, ...request }, listener, silentTask(signal));
    const last = events.slice(events.findLastIndex(({ type }) => type === 'columns'));
    const changes = last.flatMap((event) => event.rows ?? []);
    return { events, changes, columns: last[0]?.columns, rows: changes.map(([, ...cells]) => cells) };
  }

  const runtime = () => lab.runtimeFor(source, silentTask());
  const prepare = async () => lab.prepare(await runtime(), source, silentTask());
  return { lab, workspace, seen, sql, runtime, prepare };
}

export const builtInRuntime = () => openLab().runtime();
