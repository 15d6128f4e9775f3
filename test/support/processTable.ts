import { execa } from 'execa';

/** Each prints a line for every process: its id, its parent's, its resident kilobytes and its command. */
const [LISTER, ...ARGUMENTS] =
  process.platform === 'win32'
    ? [
        'powershell',
        '-NoProfile',
        '-Command',
        "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-CimInstance Win32_Process | % { $_.ProcessId, $_.ParentProcessId, ($_.WorkingSetSize / 1KB), $_.CommandLine -join ' ' }",
      ]
    : ['ps', '-A', '-ww', '-o', 'pid=,ppid=,rss=,args='];

/** Those that have ended, and only wait for a parent to notice, hold no memory and are left out. */
export async function allProcesses() {
  const { stdout } = await execa(LISTER, ARGUMENTS, { lines: true });
  return stdout
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, kilobytes, ...words]) => ({
      pid: Number(pid),
      parent: Number(parent),
      kilobytes: Number(kilobytes),
      command: words.join(' '),
    }))
    .filter(({ kilobytes }) => kilobytes > 0);
}

/** A process and all its descendants. */
export async function processTree(root) {
  const processes = await allProcesses();
  const tree = new Set([root]);
  // A set is iterated as it grows.
  for (const member of tree) for (const { pid, parent } of processes) if (parent === member) tree.add(pid);
  return processes.filter(({ pid }) => tree.has(pid));
}
