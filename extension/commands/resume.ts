import * as vscode from 'vscode';
import type { Job } from '../../server/engine/job';
import type { Context } from '../context';
import { runnableDocument } from '../documents';

/** Every streaming write of a file, whichever window or terminal last ran it. */
export async function resume({ sqlRuns }: Context, uri?: unknown): Promise<void> {
  await sqlRuns.run(await runnableDocument(uri ?? vscode.window.activeNotebookEditor?.notebook.uri), { resumes: true });
}

export async function resumeJob({ lab, sqlRuns }: Context, job: Job): Promise<void> {
  const request = lab.resumptionOf(job);
  if (request) await sqlRuns.run(await vscode.workspace.openTextDocument(vscode.Uri.parse(request.session)), request);
}
