import * as vscode from 'vscode';
import type { Context } from '../context';

/** Stops what one file has running, if it has any, and else all that is running. */
export async function stop({ sqlRuns, mainRuns }: Context, uri?: unknown): Promise<void> {
  const runs = [sqlRuns, mainRuns];
  const only = uri instanceof vscode.Uri && runs.some((each) => each.isRunning(uri)) ? uri : undefined;
  await Promise.all(runs.map((each) => each.stop(only)));
}
