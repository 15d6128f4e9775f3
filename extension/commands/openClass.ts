import { silentTask } from '../../server/common/task';
import type { Context } from '../context';
import { revealPlace } from '../views/places';

export async function openClass({ libraries }: Context, className = '', { line = 1 } = {}): Promise<void> {
  const task = silentTask();
  const source = await (await libraries.current(task)).sourceOf(className, task);
  if (source) await revealPlace({ file: source.file, line: source.shownLine(line) });
}
