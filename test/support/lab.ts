import path from 'node:path';
import { afterAll } from 'vitest';
import { Cache } from '../../server/common/cache';
import { silentTask } from '../../server/common/task';
import { Lab } from '../../server/lab';
import { newFolder } from './folders';

/** A lab in a folder of its own, as the editor would hold it. */
export function openLab({ stack = {}, idleMs = 600_000, workspace = newFolder(), ...tools } = {}) {
  const toolchain = { cache: new Cache(), jvmOptions: [], ...tools };
  const lab = new Lab(() => ({ toolchain, usualStack: stack, idleMs, checkouts: [] }));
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
    const jobs = events.flatMap((event) => event.job ?? []);
    return { events, changes, jobs, columns: last[0]?.columns, rows: changes.map(([, ...cells]) => cells) };
  }

  const rows = async (text, request = {}) => (await sql(text, request)).rows;

  /** The error of a run that must fail. */
  const failure = (text, request = {}) =>
    sql(text, request).then(
      () => Promise.reject(new Error(`This should have failed: ${text}`)),
      (error) => error,
    );

  /** Starts a query that does not end. Its changes gather as they come. */
  function follow(text, request = {}) {
    const stopper = new AbortController();
    const changes = [];
    const onEvent = (event) => changes.push(...(event.rows ?? []));
    const ended = failure(text, { ...request, signal: stopper.signal, onEvent });
    return { changes, ended, stop: () => (stopper.abort(), ended) };
  }

  const runtime = () => lab.runtimeFor(source, silentTask());
  const prepare = async () => lab.prepare(await runtime(), source, silentTask());
  return { lab, workspace, seen, sql, rows, failure, follow, runtime, prepare };
}

/** One lab, and so one engine, for all the tests of a file or a `describe`. */
export function sharedLab(options = {}) {
  const opened = openLab(options);
  afterAll(() => opened.lab.dispose());
  return opened;
}

export const builtInRuntime = () => openLab().runtime();
