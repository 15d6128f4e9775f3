import type { Cell } from './protocol';
import type { SqlRun } from './run';

/** The result of a statement that we answer ourselves. */
export async function showTable(names: string[], rows: Cell[][], { emit }: SqlRun): Promise<void> {
  await emit({ type: 'columns', columns: names.map((name) => ({ name, type: 'STRING' })), isStreaming: false });
  await emit({ type: 'rows', rows: rows.map((cells) => ['+I', ...cells]) });
}
