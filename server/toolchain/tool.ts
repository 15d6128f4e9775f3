import { execa } from 'execa';
import path from 'node:path';
import stripAnsi from 'strip-ansi';
import { hideKeyedSecrets } from '../common/secrets';
import { packageRoot } from '../packageRoot';

export interface ToolOptions {
  cwd?: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  onLine?: (line: string) => void;
}

export interface ToolResult {
  succeeded: boolean;
  log: string;
}

/** Runs Maven or javac to its end. It does not outlive us, or the signal. */
export async function runTool(file: string, args: string[], options: ToolOptions): Promise<ToolResult> {
  const { cwd, env, signal, onLine } = options;
  signal.throwIfAborted();
  const tool = execa(file, args, {
    cwd,
    env,
    stdin: 'ignore',
    all: true,
    buffer: false,
    reject: false,
    cleanup: false,
  });
  const untie = tool.pid === undefined ? undefined : tether(tool.pid, signal);
  const lines: string[] = [];
  try {
    for await (const raw of tool.iterable({ from: 'all' })) {
      const line = hideKeyedSecrets(stripAnsi(raw));
      lines.push(line);
      onLine?.(line);
    }
    const { failed, shortMessage } = await tool;
    signal.throwIfAborted();
    return { succeeded: !failed, log: lines.join('\n') || (shortMessage ?? '') };
  } finally {
    untie?.();
  }
}

/** Ends a process when we end or the signal fires. Call what it returns once that process has ended. */
export function tether(pid: number, signal: AbortSignal): () => void {
  const guard = execa(process.execPath, [path.join(packageRoot, 'dist', 'tether.js'), String(pid)], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    reject: false,
  });
  const cut = () => guard.stdin.end();
  signal.addEventListener('abort', cut);
  return () => {
    signal.removeEventListener('abort', cut);
    guard.kill('SIGKILL');
  };
}
