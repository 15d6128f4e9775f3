import { t } from '@vscode/l10n';
import path from 'node:path';
import * as lsp from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { Cache } from '../common/cache';
import { asLakelabError, isCancellation } from '../common/errors';
import { silentTask } from '../common/task';
import { Lab, type Source } from '../lab';
import { isLessonCopy } from '../labs/shipped';
import type { Doctor } from '../pom/doctor';
import { Examiner, type Jars } from '../sql/language/examiner';
import type { SqlFinding } from '../sql/language/finding';
import { isFlinkScript } from '../sql/looksLikeFlink';
import { fileOf, rangeOf, toDiagnostic } from './conversions';
import { FIX_POM, type ServerSettings } from './protocol';

const IDLE_MS = 15 * 60_000;
/** All in a script that can change its classpath. */
const CHOOSES_JARS =
  /lakelab\s*[:：]\s*stack.*|'(?:connector|type|[\w.]*format|state\.backend[\w.]*)'\s*=\s*'[\w-]+'/gi;

interface State {
  jars?: Jars;
  /** What the jars were, or are being, resolved for. */
  choice?: string;
  findings: SqlFinding[];
  /** That the findings are of. */
  version?: number;
  isBusy?: boolean;
}

/** The findings of the Flink scripts that are open, and their fixes. */
export class SqlService {
  private readonly examiner: Examiner;
  private readonly states = new Map<string, State>();

  constructor(
    private readonly connection: lsp.Connection,
    private readonly documents: lsp.TextDocuments<TextDocument>,
    private readonly settings: ServerSettings,
    private readonly folders: string[],
  ) {
    const toolchain = { jvmOptions: [], ...settings.tools, cache: new Cache() };
    this.examiner = new Examiner(
      new Lab(() => ({
        toolchain,
        usualStack: settings.stack ?? {},
        idleMs: IDLE_MS,
        checkouts: settings.checkouts ?? [],
      })),
    );
    documents.onDidChangeContent(({ document }) => void this.publish(document.uri));
    documents.onDidClose(({ document: { uri } }) => {
      if (this.states.delete(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    });
  }

  /** Undefined for any other document, such as someone's PostgreSQL. */
  scriptAt(uri: string): { document: TextDocument; source: Source; jars?: Jars } | undefined {
    const document = this.documents.get(uri);
    const isFlink = document && (document.languageId === 'flinksql' || isFlinkScript(uri, document.getText()));
    if (!isFlink) return undefined;
    const file = uri.startsWith('file:') ? fileOf(uri) : undefined;
    const around =
      file && isLessonCopy(file)
        ? undefined
        : this.folders.find((folder) => (file ?? folder + path.sep).startsWith(folder + path.sep));
    const source: Source = {
      language: 'sql',
      file,
      text: document.getText(),
      workspace: around ?? (file ? path.dirname(file) : process.cwd()),
    };
    return { document, source, jars: this.states.get(uri)?.jars };
  }

  /** A pom has changed, or a run has changed a warehouse. */
  refresh(hasPomChanged: boolean): void {
    for (const [uri, state] of this.states) {
      if (hasPomChanged) state.choice = undefined;
      void this.publish(uri);
    }
  }

  async codeActions({ textDocument: { uri }, range }: lsp.CodeActionParams, doctor: Doctor): Promise<lsp.CodeAction[]> {
    const [document, state] = [this.documents.get(uri), this.states.get(uri)];
    if (!document || state?.version !== document.version) return [];
    const actions: lsp.CodeAction[] = [];
    for (const finding of state.findings) {
      if (finding.start > document.offsetAt(range.end) || finding.end < document.offsetAt(range.start)) continue;
      const common = { kind: lsp.CodeActionKind.QuickFix, diagnostics: [toDiagnostic(finding, document)] };
      const pom = state.jars?.runtime.project?.file;
      const ofPom = pom && finding.lacking && (await doctor.fixForConnector(pom, finding.lacking));
      if (pom && ofPom) {
        const title = t('{0}, in pom.xml', ofPom.title);
        actions.push({
          ...common,
          title,
          isPreferred: true,
          command: { title, command: FIX_POM, arguments: [URI.file(pom).toString(), ofPom] },
        });
      }
      for (const [index, { title, edits }] of finding.fixes.entries()) {
        const changes = { [uri]: edits.map((edit) => lsp.TextEdit.replace(rangeOf(edit, document), edit.text)) };
        actions.push({ ...common, title, isPreferred: index === 0 && !ofPom, edit: { changes } });
      }
    }
    return actions;
  }

  /** One examination of a document at a time. Edits that come meanwhile share the next. */
  private async publish(uri: string): Promise<void> {
    const script = this.scriptAt(uri);
    if (!script) return;
    const state = this.states.get(uri) ?? { findings: [] };
    this.states.set(uri, state);
    this.resolveJars(uri, script.source, state);
    if (state.isBusy) return;
    const { document, source, jars } = script;
    const { version } = document;
    state.isBusy = true;
    const findings = await this.examiner
      .examine(source, jars)
      .catch((error: unknown) => (this.log(error), this.examiner.examine(source)));
    state.isBusy = false;
    if (this.states.get(uri) !== state) return;
    if (document.version !== version || state.jars !== jars) return this.publish(uri);
    Object.assign(state, { findings, version });
    await this.connection.sendDiagnostics({
      uri,
      version,
      diagnostics: findings.map((each) => toDiagnostic(each, document)),
    });
  }

  private resolveJars(uri: string, source: Source, state: State): void {
    const choice = [...new Set(source.text.match(CHOOSES_JARS))].sort().join();
    if (choice === state.choice || this.settings.mayRunJava === false) return;
    state.choice = choice;
    const use = (jars?: Jars) => {
      if (state.choice !== choice) return;
      state.jars = jars;
      void this.publish(uri);
    };
    this.examiner.jarsOf(source, silentTask()).then(use, (error: unknown) => (this.log(error), use()));
  }

  private log(error: unknown): void {
    if (!isCancellation(error)) this.connection.console.warn(asLakelabError(error).message);
  }
}
