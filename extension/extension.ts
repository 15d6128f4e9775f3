import './localise';
import * as vscode from 'vscode';
import { Lab } from '../server/lab';
import { registerCommands } from './commands';
import type { Context } from './context';
import { Course } from './course/course';
import { Guide } from './course/guide';
import { registerCourseView } from './course/view';
import { registerDebugging } from './debugging';
import { FlinkDocuments } from './documents';
import { Connections } from './gateway/connections';
import { LanguageService } from './languageClient';
import { registerLibrary } from './library';
import { Libraries } from './library/libraries';
import { registerNotebooks } from './notebook';
import { History } from './results/history';
import { ResultsPanel } from './results/panel';
import { MainRuns } from './running/mainRuns';
import { Preparation } from './running/preparation';
import { SqlRuns } from './running/sqlRuns';
import { registerServicesView } from './services/view';
import { readSettings } from './settings';
import { registerTables } from './tables';
import { Warehouses } from './tables/warehouses';
import { registerCodeLenses } from './views/codeLenses';
import { registerJobsView } from './views/jobs';
import { Logs } from './views/logs';
import { Problems } from './views/problems';
import { registerStatusBar } from './views/statusBar';
import { TextPages } from './views/textPages';

const FEATURES = [
  registerCommands,
  registerCodeLenses,
  registerCourseView,
  registerDebugging,
  registerJobsView,
  registerLibrary,
  registerNotebooks,
  registerServicesView,
  registerStatusBar,
  registerTables,
];

const lab = new Lab(readSettings);

export function activate(extension: vscode.ExtensionContext): void {
  const own = <T extends vscode.Disposable>(part: T): T => {
    extension.subscriptions.push(part);
    return part;
  };
  const connections = own(new Connections(extension));
  const documents = own(new FlinkDocuments(extension, connections));
  const history = new History();
  const logs = own(new Logs(lab));
  const pages = own(new TextPages());
  const problems = own(new Problems());
  const panel = own(new ResultsPanel(extension.extensionUri, history, pages));
  const preparation = own(new Preparation(lab, documents, logs));
  const language = own(new LanguageService(extension));
  const libraries = own(new Libraries(lab, documents));
  const [course, guide] = [own(new Course(extension)), own(new Guide())];
  const warehouses = own(new Warehouses(extension.workspaceState, documents, lab));
  own(warehouses.onDidChange(() => language.noteWarehouseChange()));
  const parts = {
    extensionUri: extension.extensionUri,
    warehouses,
    lab,
    connections,
    course,
    guide,
    documents,
    history,
    language,
    libraries,
    logs,
    pages,
    problems,
    panel,
    preparation,
  };
  const context: Context = { ...parts, sqlRuns: own(new SqlRuns(parts)), mainRuns: own(new MainRuns(parts)) };
  for (const register of FEATURES) own(register(context));
}

export function deactivate(): Promise<void> {
  return lab.dispose();
}
