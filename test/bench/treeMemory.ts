import { execa } from 'execa';
import { setTimeout as sleep } from 'node:timers/promises';

const SAMPLE_MS = 200;

/** Each prints a line for every process: its id, its parent's, and its resident kilobytes. */
const [LISTER, ...ARGUMENTS] =
  process.platform === 'win32'
    ? [
        'powershell',
        '-NoProfile',
        '-Command',
        "Get-CimInstance Win32_Process | % { $_.ProcessId, $_.ParentProcessId, ($_.WorkingSetSize / 1KB) -join ' ' }",
      ]
    : ['ps', '-A', '-o', 'pid=,ppid=,rss='];

async function megabytesUnder(root) {
  const { stdout } = await execa(LISTER, ARGUMENTS, { lines: true });
  const processes = stdout.map((line) => line.trim().split(/\s+/).map(Number));
  const tree = new Set([root]);
  // A set is iterated as it grows.
  for (const member of tree) for (const [pid, parent] of processes) if (parent === member) tree.add(pid);
  return processes.reduce((sum, [pid, , kilobytes]) => sum + (tree.has(pid) ? kilobytes : 0), 0) / 1024;
}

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
