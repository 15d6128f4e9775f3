import { setTimeout as sleep } from 'node:timers/promises';
import { processTree } from '../support/processTable';

const SAMPLE_MS = 200;

const megabytesUnder = async (root) => (await processTree(root)).reduce((sum, each) => sum + each.kilobytes, 0) / 1024;

/** The most megabytes that a process and all its descendants hold at one time, until it ends. */
export async function peakMemoryOf(subprocess) {
  let [peak, isRunning] = [0, true];
  const end = () => (isRunning = false);
  subprocess.then(end, end);
  while (isRunning) {
    peak = Math.max(peak, await megabytesUnder(subprocess.pid));
    await sleep(SAMPLE_MS);
  }
  return peak;
}
