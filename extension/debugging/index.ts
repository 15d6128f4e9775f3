import * as vscode from 'vscode';
import type { Context } from '../context';
import { languageOf } from '../documents';
import { hasBreakpoints, registerConfigurations } from './configurations';
import { editorHost } from './host';

export function registerDebugging(context: Context): vscode.Disposable {
  const { documents, preparation } = context;
  // Who sets a breakpoint is about to debug, and who has stopped a held program has ended its engine.
  const prepare = () => {
    const { active } = documents;
    if (active && languageOf(active) === 'sql' && !vscode.debug.activeDebugSession) preparation.expect(active, 'debug');
  };
  return vscode.Disposable.from(
    registerConfigurations(context),
    vscode.debug.registerDebugAdapterDescriptorFactory('lakelab', {
      async createDebugAdapterDescriptor() {
        const { Adapter } = await import('../../server/debug/adapter/adapter');
        // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- The editor only calls its dispose().
        return new vscode.DebugAdapterInlineImplementation(new Adapter(editorHost(context)));
      },
    }),
    vscode.debug.onDidChangeBreakpoints(({ added }) => hasBreakpoints(added) && prepare()),
    vscode.debug.onDidTerminateDebugSession(({ type }) => type === 'lakelab' && prepare()),
  );
}
