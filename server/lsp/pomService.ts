import { t } from '@vscode/l10n';
import { Mutex } from 'async-mutex';
import * as lsp from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { Cache } from '../common/cache';
import { asLakelabError, isCancellation } from '../common/errors';
import { Doctor, isForFixAll } from '../pom/doctor';
import type { Fix } from '../pom/fixes/change';
import type { Rewrite } from '../pom/fixes/draft';
import { fileOf, toDiagnostic, toWorkspaceEdit } from './conversions';
import { FIX_POM, type ServerSettings } from './protocol';

export const FIX_ALL_KIND = `${lsp.CodeActionKind.SourceFixAll}.lakelab`;

export const isPom = (uri: string) => /^file:.*[/.-]pom\.xml$/i.test(uri);

/** The pom doctor, for the poms that are open. */
export class PomService {
  readonly doctor = new Doctor((file) => this.openAt(file)?.getText());
  /** One Maven at a time. */
  private readonly maven = new Mutex();
  private readonly confirming = new Map<string, AbortController>();

  constructor(
    private readonly connection: lsp.Connection,
    private readonly documents: lsp.TextDocuments<TextDocument>,
    private readonly settings: ServerSettings,
  ) {
    documents.onDidChangeContent(({ document }) => isPom(document.uri) && this.publishAll(document));
    documents.onDidOpen(({ document }) => void this.confirm(document.uri));
    documents.onDidSave(({ document }) => this.onFilesChanged([document.uri]));
    documents.onDidClose(({ document: { uri } }) => {
      if (!isPom(uri)) return;
      this.confirming.get(uri)?.abort();
      void connection.sendDiagnostics({ uri, diagnostics: [] });
      this.publishAll();
    });
  }

  onFilesChanged(uris: string[]): void {
    this.doctor.forgetUsage();
    this.publishAll();
    if (uris.some(isPom)) for (const { uri } of this.poms) void this.confirm(uri);
  }

  async codeActions({ textDocument: { uri }, range, context }: lsp.CodeActionParams): Promise<lsp.CodeAction[]> {
    const document = this.documents.get(uri);
    if (!document || !isPom(uri)) return [];
    const { findings } = await this.doctor.examine(fileOf(uri));
    const fixable = findings.filter(isForFixAll);
    const title = t('Fix all Lakelab findings in this pom');
    if (context.only?.some((kind) => FIX_ALL_KIND.startsWith(kind))) {
      return fixable.length > 0 ? [{ title, kind: FIX_ALL_KIND, data: uri }] : [];
    }
    const [from, to] = [range.start.line, range.end.line];
    const here = findings.filter(
      ({ start, end }) => document.positionAt(start).line <= to && document.positionAt(end).line >= from,
    );
    const quickFix = (label: string, fix?: Fix) => ({
      title: label,
      kind: lsp.CodeActionKind.QuickFix,
      command: { title: label, command: FIX_POM, arguments: fix ? [uri, fix] : [uri] },
    });
    const mending = here.flatMap((finding) =>
      finding.fixes.map((fix, index) => ({
        ...quickFix(fix.title, fix),
        isPreferred: index === 0,
        diagnostics: [toDiagnostic(finding, document)],
      })),
    );
    const silencing = [...new Set(here.map(({ code }) => code))]
      .filter((code) => code !== 'invalid-pom')
      .map((code) => ({ title: t('Ignore {0} in this pom', code), changes: [{ type: 'silence', code }] }) satisfies Fix)
      .map((fix) => quickFix(fix.title, fix));
    const all =
      here.length > 0 && fixable.length > 1
        ? [{ ...quickFix(title), isPreferred: true, diagnostics: mending[0]?.diagnostics }]
        : [];
    return [...all, ...mending, ...silencing];
  }

  /** "Fix all" on save takes an edit, and runs no command. */
  async resolve(action: lsp.CodeAction): Promise<lsp.CodeAction> {
    if (typeof action.data !== 'string') return action;
    return { ...action, edit: this.editOf(await this.doctor.planAll(fileOf(action.data))) };
  }

  async fix(uri: string, wanted?: Fix | string): Promise<boolean> {
    const file = fileOf(uri);
    const { findings } = await this.doctor.examine(file);
    const fix = typeof wanted === 'string' ? findings.find(({ code }) => code === wanted)?.fixes[0] : wanted;
    const rewrites = fix ? await this.doctor.plan(file, fix) : wanted ? [] : await this.doctor.planAll(file);
    return rewrites.length > 0 && (await this.connection.workspace.applyEdit(this.editOf(rewrites))).applied;
  }

  private get poms(): TextDocument[] {
    return this.documents.all().filter(({ uri }) => isPom(uri));
  }

  private openAt(file: string): TextDocument | undefined {
    return this.poms.find(({ uri }) => fileOf(uri) === file);
  }

  private editOf(rewrites: Rewrite[]): lsp.WorkspaceEdit {
    return toWorkspaceEdit(rewrites, (file) => this.openAt(file));
  }

  /** Any of them may be the parent of another. */
  private publishAll(first?: TextDocument): void {
    const ordered = this.poms.sort((a, b) => Number(b === first) - Number(a === first));
    for (const document of ordered) this.publish(document).catch((error: unknown) => this.log(error));
  }

  private async publish(document: TextDocument): Promise<void> {
    const { uri, version } = document;
    const { findings } = await this.doctor.examine(fileOf(uri));
    if (this.documents.get(uri)?.version !== version) return;
    const diagnostics = findings.map((finding) => toDiagnostic(finding, document));
    await this.connection.sendDiagnostics({ uri, version, diagnostics });
  }

  private async confirm(uri: string): Promise<void> {
    if (!isPom(uri) || this.settings.mayRunMaven === false) return;
    const stop = new AbortController();
    this.confirming.get(uri)?.abort();
    this.confirming.set(uri, stop);
    const progress = await this.connection.window.createWorkDoneProgress();
    progress.token.onCancellationRequested(() => stop.abort());
    const shown = { hasBegun: false };
    const report = (text: string) => {
      if (shown.hasBegun) progress.report(text);
      else progress.begin('Lakelab', undefined, text, true);
      shown.hasBegun = true;
    };
    const toolchain = { jvmOptions: [], ...this.settings.tools, cache: new Cache() };
    try {
      await this.maven.runExclusive(() => this.doctor.confirm(fileOf(uri), toolchain, { signal: stop.signal, report }));
      this.publishAll();
    } catch (error) {
      this.log(error);
    } finally {
      progress.done();
    }
  }

  private log(error: unknown): void {
    if (!isCancellation(error)) this.connection.console.warn(asLakelabError(error).message);
  }
}
