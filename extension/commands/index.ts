import * as vscode from 'vscode';
import { asLakelabError, isCancellation } from '../../server/common/errors';
import type { Context } from '../context';
import { addCluster } from '../gateway/addCluster';
import { chooseCluster } from '../gateway/chooseCluster';
import { removeCluster } from '../gateway/removeCluster';
import { setClusterCredentials } from '../gateway/setClusterCredentials';
import { notifyOf } from '../remedies';
import { resetService, showServiceLog, showTopic, startService, stopService } from '../services/commands';
import { addIfNotExists } from './addIfNotExists';
import { addTourStop } from './addTourStop';
import { addWarehouse, removeWarehouse } from './addWarehouse';
import { breakAt } from './breakAt';
import { checkSetup } from './checkSetup';
import { chooseStack } from './chooseStack';
import { clearCaches } from './clearCaches';
import { clearResults } from './clearResults';
import { debug } from './debug';
import { debugCell } from './debugCell';
import { debugWithJava } from './debugWithJava';
import { explainFailure } from './explainFailure';
import { explainStatement } from './explainStatement';
import { explainTerminalSelection } from './explainTerminalSelection';
import { fixPom } from './fixPom';
import { gettingStarted } from './gettingStarted';
import { insertTableName } from './insertTableName';
import { newProject } from './newProject';
import { openAsNotebook } from './openAsNotebook';
import { openClass } from './openClass';
import { openExample } from './openExample';
import { openLesson } from './openLesson';
import { openTable } from './openTable';
import { openWebUi } from './openWebUi';
import { queryTable } from './queryTable';
import { resetLesson } from './resetLesson';
import { resetWarehouse } from './resetWarehouse';
import { resume, resumeJob } from './resume';
import { revealJob } from './revealJob';
import { run } from './run';
import { runFile } from './runFile';
import { runStatement } from './runStatement';
import { searchSources } from './searchSources';
import { showLog } from './showLog';
import { showMenu } from './showMenu';
import { showRule } from './showRule';
import { showTrace } from './showTrace';
import { startTour } from './startTour';
import { stop } from './stop';
import { stopEngine } from './stopEngine';
import { stopJob } from './stopJob';
import { leaveTour, nextStop, previousStop } from './tourSteps';

/** Each is `lakelab.` and its name. */
const COMMANDS: Record<string, (context: Context, ...args: never[]) => unknown> = {
  addCluster,
  addIfNotExists,
  addTourStop,
  addWarehouse,
  breakAt,
  checkSetup,
  chooseCluster,
  chooseStack,
  clearCaches,
  clearResults,
  debug,
  debugCell,
  debugWithJava,
  explainFailure,
  explainStatement,
  explainTerminalSelection,
  fixPom,
  gettingStarted,
  insertTableName,
  leaveTour,
  newProject,
  nextStop,
  openAsNotebook,
  openClass,
  openExample,
  openLesson,
  openTable,
  openWebUi,
  previewTable: queryTable,
  previousStop,
  queryTable,
  removeCluster,
  removeWarehouse,
  resetLesson,
  resetService,
  resetWarehouse,
  resume,
  resumeJob,
  revealJob,
  run,
  runFile,
  runOnCluster: run,
  runStatement,
  searchSources,
  setClusterCredentials,
  showLog,
  showMenu,
  showRule,
  showServiceLog,
  showTopic,
  showTrace,
  startService,
  startTour,
  stop,
  stopEngine,
  stopJob,
  stopService,
};

export function registerCommands(context: Context): vscode.Disposable {
  const registered = Object.entries(COMMANDS).map(([name, command]) =>
    vscode.commands.registerCommand(`lakelab.${name}`, async (...args: never[]) => {
      try {
        return await command(context, ...args);
      } catch (error) {
        if (!isCancellation(error)) void notifyOf(asLakelabError(error));
        return undefined;
      }
    }),
  );
  return vscode.Disposable.from(...registered);
}
