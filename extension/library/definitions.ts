import * as vscode from 'vscode';
import { asLakelabError, isCancellation } from '../../server/common/errors';
import type { Logs } from '../views/logs';
import { isLibrarySource } from './files';
import type { Libraries } from './libraries';
import { locateClass } from './locate';

export function registerDefinitions(libraries: Libraries, logs: Logs): vscode.Disposable {
  async function provideDefinition(document: vscode.TextDocument, position: vscode.Position) {
    if (!isLibrarySource(document.uri)) return undefined;
    const { parseJava } = await import('../../server/sources/reading/outline');
    const { typeAt } = await import('../../server/sources/reading/typeReference');
    const text = document.getText();
    const type = typeAt(
      text,
      document.offsetAt(position),
      document.fileName.endsWith('.java') ? parseJava(text) : undefined,
    );
    if (!type) return undefined;
    if ('offset' in type) return new vscode.Location(document.uri, document.positionAt(type.offset));
    // The editor also asks when the mouse only passes with Ctrl held, so a failure is no cause for a notification.
    return findFirst(type.classNames).catch((error: unknown) => {
      if (!isCancellation(error)) logs.note(asLakelabError(error).message);
      return undefined;
    });
  }

  const findFirst = (classNames: string[]) =>
    libraries.use(async (library, task) => {
      for (const name of classNames) if (await library.has(name, task)) return locateClass(library, name, {}, task);
      return undefined;
    });

  const selector = { scheme: 'file', pattern: '**/*.{java,scala}' };
  return vscode.languages.registerDefinitionProvider(selector, { provideDefinition });
}
