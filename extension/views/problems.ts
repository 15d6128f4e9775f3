import * as vscode from 'vscode';
import type { LakelabError } from '../../server/common/errors';
import { RUNNABLE } from '../documents';
import { Owner } from '../owner';
import { remediesFor } from '../remedies';
import { locate } from './places';

interface Problem {
  error: LakelabError;
  diagnostic: vscode.Diagnostic;
  /** The document whose run failed. A compile error may lie in another. */
  ran: string;
  /** The name of the real cluster that it ran on. */
  cluster?: string;
}

/** The squiggle where a run failed, and its light bulb. It lasts until the next edit or run. */
export class Problems extends Owner implements vscode.CodeActionProvider {
  private readonly collection = this.own(vscode.languages.createDiagnosticCollection('lakelab-run'));
  private readonly problems = new Map<string, Problem>();

  constructor() {
    super();
    const kinds = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
    this.own(vscode.languages.registerCodeActionsProvider(RUNNABLE, this, kinds));
    this.own(
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.clear(document.uri);
      }),
    );
  }

  async show(error: LakelabError, ran: vscode.TextDocument, cluster?: string): Promise<void> {
    if (!error.facts.place) return;
    const { document, range } = await locate(error.facts.place, ran);
    const diagnostic = Object.assign(new vscode.Diagnostic(range, error.message), {
      source: 'Lakelab',
      code: error.code,
    });
    this.problems.set(document.uri.toString(), { error, diagnostic, ran: ran.uri.toString(), cluster });
    this.collection.set(document.uri, [diagnostic]);
  }

  clear(uri: vscode.Uri): void {
    for (const [where, { ran }] of this.problems) {
      if (![where, ran].includes(uri.toString())) continue;
      this.problems.delete(where);
      this.collection.delete(vscode.Uri.parse(where));
    }
  }

  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const problem = this.problems.get(document.uri.toString());
    if (!problem?.diagnostic.range.intersection(range)) return [];
    const kind = vscode.CodeActionKind.QuickFix;
    const diagnostics = [problem.diagnostic];
    return remediesFor(problem.error, document, problem.cluster).map((command) =>
      Object.assign(new vscode.CodeAction(command.title, kind), { command, diagnostics }),
    );
  }
}
