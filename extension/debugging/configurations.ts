import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { digest } from '../../server/common/cache';
import type { Span } from '../../server/common/text';
import { javaLaunch } from '../../server/debug/javaLaunch';
import type { Context } from '../context';
import { languageOf } from '../documents';
import { ProgressTask } from '../running/progress';
import { requireTrust } from '../trust';
import { programOf } from './host';

/** Those that could stop a JVM. */
export function hasBreakpoints(breakpoints = vscode.debug.breakpoints): boolean {
  const isOurs = (each: vscode.Breakpoint) =>
    !(each instanceof vscode.SourceBreakpoint) || /\.(java|scala)$/.test(each.location.uri.path);
  return breakpoints.some((each) => each.enabled && isOurs(each));
}

/** What one click launches. It stops somewhere even if the user has not yet said where. */
export function configurationFor(
  uri: vscode.Uri,
  { span, text, mainClass }: { span?: Span; text?: string; mainClass?: string } = {},
): vscode.DebugConfiguration {
  return {
    type: 'lakelab',
    request: 'launch',
    name: t('Debug {0}', path.basename(uri.fsPath)),
    program: programOf(uri),
    mainClass,
    selection: span && { start: span.start, end: span.end, of: digest(text) },
    ...(!hasBreakpoints() && { stopAt: ['commit', 'scan'] }),
  };
}

export async function javaConfigurationFor({ lab, documents }: Context, document: vscode.TextDocument) {
  requireTrust();
  const task = new ProgressTask();
  const source = { ...documents.sourceOf(document), file: document.uri.fsPath };
  try {
    return await javaLaunch(await lab.runtimeFor(source, task), source, task);
  } finally {
    task.hide();
  }
}

export function registerConfigurations(context: Context): vscode.Disposable {
  const inFront = () => {
    const document = vscode.window.activeTextEditor?.document;
    return document && languageOf(document) ? document : undefined;
  };
  const completing: vscode.DebugConfigurationProvider = {
    resolveDebugConfiguration(_, given) {
      const document = inFront();
      // F5 without a launch.json gives one that is empty.
      const configuration = !given.request && document ? { ...given, ...configurationFor(document.uri) } : given;
      // The debug console would cover the results.
      const quiet = configuration.request === 'launch' && { internalConsoleOptions: 'neverOpen' };
      return configuration.request ? { ...quiet, ...configuration } : null;
    },
  };
  const offering: vscode.DebugConfigurationProvider = {
    async provideDebugConfigurations() {
      const document = inFront();
      if (!document) return [];
      const isMain = languageOf(document) === 'java' && !document.isUntitled;
      return [configurationFor(document.uri), ...(isMain ? [await javaConfigurationFor(context, document)] : [])];
    },
  };
  const { Dynamic } = vscode.DebugConfigurationProviderTriggerKind;
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider('lakelab', completing),
    vscode.debug.registerDebugConfigurationProvider('lakelab', offering, Dynamic),
  );
}
