import * as vscode from 'vscode';
import type { Context } from '../context';
import { registerDefinitions } from './definitions';
import { registerLinks } from './links';
import { registerOrigin } from './origin';
import { registerOutline } from './outline';

export function registerLibrary({ libraries, logs }: Context): vscode.Disposable {
  return vscode.Disposable.from(
    registerDefinitions(libraries, logs),
    registerLinks(),
    registerOrigin(),
    registerOutline(),
  );
}
