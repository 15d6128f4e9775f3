import * as lsp from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { Span } from '../common/text';
import type { Finding } from '../pom/findings';
import type { Rewrite } from '../pom/fixes/draft';
import { terminalLanguage } from '../common/language';
import { isRuleCode, pageOf } from '../pom/pages';
import { DIAGNOSTIC_SOURCE } from './protocol';

const SEVERITIES = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  information: lsp.DiagnosticSeverity.Information,
};

export const fileOf = (uri: string): string => URI.parse(uri).fsPath;

export function rangeOf({ start, end }: Span, document: TextDocument): lsp.Range {
  return { start: document.positionAt(start), end: document.positionAt(end) };
}

export function toDiagnostic(
  finding: Span & Pick<Finding, 'code' | 'severity' | 'message'>,
  document: TextDocument,
): lsp.Diagnostic {
  const { code, severity, message } = finding;
  return {
    range: rangeOf(finding, document),
    severity: SEVERITIES[severity],
    message,
    code,
    codeDescription: isRuleCode(code) ? { href: URI.file(pageOf(code, terminalLanguage())).toString() } : undefined,
    source: DIAGNOSTIC_SOURCE,
    tags: code.startsWith('redundant-') ? [lsp.DiagnosticTag.Unnecessary] : [],
  };
}

/** An edit to an open document is refused if that has changed since. */
export function toWorkspaceEdit(
  rewrites: Rewrite[],
  openAt: (file: string) => TextDocument | undefined,
): lsp.WorkspaceEdit {
  const documentChanges = rewrites.flatMap(({ file, before, after }) => {
    const { uri = URI.file(file).toString(), version = null } = openAt(file) ?? {};
    const edit = lsp.TextDocumentEdit.create({ uri, version }, [difference(before ?? '', after)]);
    return before === undefined ? [lsp.CreateFile.create(uri), edit] : [edit];
  });
  return { documentChanges };
}

/** The one run of whole lines that differs. */
function difference(before: string, after: string): lsp.TextEdit {
  const [old, now] = [before, after].map((text) => text.split(/(?<=\n)/)) as [string[], string[]];
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (tail < shortest - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const document = TextDocument.create('', '', 0, before);
  const startOf = (line: number) => document.positionAt(old.slice(0, line).join('').length);
  return lsp.TextEdit.replace(
    { start: startOf(head), end: startOf(old.length - tail) },
    now.slice(head, now.length - tail).join(''),
  );
}
