import { t } from '@vscode/l10n';
import { execa } from 'execa';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import split from 'split2';
import { diskError, LakelabError } from '../common/errors';
import { createScratch, removeScratch } from '../engine/scratch';
import { linkTo } from '../engine/warehouse';
import { jdkEnvironment, jdkTool, UTF8_OPTIONS } from '../toolchain/jdk';
import type { Description } from './description';
import type { Installation } from './install';
import type { Ports } from './ports';

const READY_PATIENCE_MS = 180_000;
const LOG_LINES_KEPT = 60;
/** A server that fails in a loop must not fill the disk. */
const MOST_LOG_BYTES = 50e6;

/** One run of a service, which may be another Lakelab's. */
export interface Server {
  pid: number;
  ports: Ports;
  /** Never rejects. Gives the signal or the exit code. */
  exited: Promise<string>;
  /** Absent unless it is ours. */
  stop?: () => Promise<void>;
  /** The last lines of its log, if it is ours. */
  tail?: string[];
}

export interface Launch extends Installation {
  description: Description;
  folder: string;
  warehouse: string;
  ports: Ports;
  signal: AbortSignal;
  /** Before it is ready. */
  onSpawn(pid: number): Promise<void>;
}

export const logFileIn = (folder: string): string => path.join(folder, 'service.log');

/** Resolves once it is ready. It ends when its standard input closes, so it cannot outlive us. */
export async function launch(wish: Launch): Promise<Server> {
  const { description, folder, ports } = wish;
  const scratch = createScratch();
  const log = createWriteStream(logFileIn(folder)).on('error', () => undefined);
  const tail: string[] = [];
  let markReady!: () => void;
  const ready = new Promise<undefined>((resolve) => (markReady = () => resolve(undefined)));
  const start = (main: string[], signal: AbortSignal) => {
    const jvm = spawnJvm(wish, scratch, main);
    jvm.all.pipe(split()).on('data', (line: string) => {
      if (log.bytesWritten < MOST_LOG_BYTES) log.write(`${line}\n`);
      if (tail.push(line) > LOG_LINES_KEPT) tail.shift();
      if (line.includes(description.ready)) markReady();
    });
    const kill = () => jvm.kill('SIGKILL');
    signal.addEventListener('abort', kill);
    void Promise.race([jvm, ready]).then(() => signal.removeEventListener('abort', kill));
    return { jvm, exited: jvm.then(({ signal, exitCode }) => signal ?? t('exit code {0}', exitCode ?? '?')) };
  };
  const tidy = () => (log.end(), removeScratch(scratch));

  try {
    const patience = AbortSignal.any([wish.signal, AbortSignal.timeout(READY_PATIENCE_MS)]);
    await writeProperties(wish, scratch);
    const { firstRun, main } = description;
    if (firstRun && !existsSync(path.join(folder, firstRun.makes))) await start(firstRun.main, patience).exited;
    wish.signal.throwIfAborted();
    const { jvm, exited } = start(main, patience);
    const pid = jvm.pid ?? 0;
    await wish.onSpawn(pid);
    const ending = await Promise.race([ready, exited]);
    wish.signal.throwIfAborted();
    if (ending !== undefined) throw failedStart(wish, patience.aborted ? t('it took too long') : ending, tail);
    const gone = exited.finally(tidy);
    const stop = async () => {
      jvm.stdin.end();
      await gone;
    };
    return { pid, ports, exited: gone, stop, tail };
  } catch (error) {
    await tidy();
    throw error;
  }
}

function spawnJvm({ jdk, classpath, description, folder }: Launch, scratch: string, main: string[]) {
  const args = [
    ...['-XX:TieredStopAtLevel=1', '-XX:-UsePerfData', '-XX:+ExitOnOutOfMemoryError', ...UTF8_OPTIONS],
    ...['-XX:+UnlockDiagnosticVMOptions', '-XX:-BytecodeVerificationRemote', '-XX:-PrintWarnings'],
    ...(jdk.major >= 24 ? ['--enable-native-access=ALL-UNNAMED', '--sun-misc-unsafe-memory-access=allow'] : []),
    ...['defaultLogLevel=WARN', 'showDateTime=true', 'dateTimeFormat=HH:mm:ss.SSS', 'showShortLogName=true'].map(
      (setting) => `-Dorg.slf4j.simpleLogger.${setting}`,
    ),
    ...[`-Djava.io.tmpdir=${scratch}`, `-Dlakelab.graceMs=${description.graceMs ?? 0}`, ...description.jvm],
    ...['-cp', classpath.join(path.delimiter), 'lakelab.service.Tethered', ...main],
  ];
  const options = { cwd: folder, env: jdkEnvironment(jdk), all: true, buffer: false, reject: false } as const;
  const jvm = execa(jdkTool(jdk, 'java'), args, { ...options, cleanup: false });
  jvm.stdin.on('error', () => undefined);
  return jvm;
}

async function writeProperties({ description, folder, files, warehouse, ports }: Launch, scratch: string) {
  const folders = { folder, files, warehouse, warehouseLink: linkTo(warehouse, scratch) };
  const values: Record<string, string | number> = { ...ports, ...folders };
  const fill = (value: string) =>
    value.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]).replaceAll(path.sep, '/'));
  for (const [name, properties] of Object.entries(description.properties)) {
    const lines = Object.entries(properties).map(([key, value]) => `${key}=${escaped(fill(value))}\n`);
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), lines.join(''));
  }
}

/** Java reads a properties file as Latin-1. */
const escaped = (value: string) =>
  value.replace(/[^ -[\]-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

function failedStart({ description, folder }: Launch, ending: string, tail: string[]): LakelabError {
  const cause = tail.findLast((line) => /Exception|Error|ERROR/.test(line) && !/^\s+at /.test(line))?.trim();
  const message = t(
    '{0} could not start ({1}). Its log is {2}. If its data is damaged, reset it.',
    description.title,
    cause ?? ending,
    logFileIn(folder),
  );
  const detail = tail.join('\n');
  return diskError(detail) ?? new LakelabError('service-failed', message, { blame: 'setup', detail });
}
