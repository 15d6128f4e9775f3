import type * as vscode from 'vscode';
import type { Lab } from '../server/lab';
import type { Course } from './course/course';
import type { Guide } from './course/guide';
import type { FlinkDocuments } from './documents';
import type { Connections } from './gateway/connections';
import type { LanguageService } from './languageClient';
import type { Libraries } from './library/libraries';
import type { History } from './results/history';
import type { ResultsPanel } from './results/panel';
import type { MainRuns } from './running/mainRuns';
import type { Preparation } from './running/preparation';
import type { SqlRuns } from './running/sqlRuns';
import type { Warehouses } from './tables/warehouses';
import type { Logs } from './views/logs';
import type { Problems } from './views/problems';
import type { TextPages } from './views/textPages';

/** The parts of the extension that live as long as the window. */
export interface Context {
  extensionUri: vscode.Uri;
  lab: Lab;
  connections: Connections;
  course: Course;
  documents: FlinkDocuments;
  guide: Guide;
  history: History;
  language: LanguageService;
  libraries: Libraries;
  logs: Logs;
  pages: TextPages;
  problems: Problems;
  panel: ResultsPanel;
  preparation: Preparation;
  warehouses: Warehouses;
  sqlRuns: SqlRuns;
  mainRuns: MainRuns;
}
