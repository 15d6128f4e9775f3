import { readdirSync } from 'node:fs';

/** Has each JVM leave a file that is named after its process id, in its working folder. */
export const TELL_PID = '--jvm-option=-Xlog:gc:file=jvm-%p.log';

export const jvmsStartedIn = (folder) =>
  readdirSync(folder).flatMap((name) => /^jvm-(\d+)\.log$/.exec(name)?.slice(1).map(Number) ?? []);

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
