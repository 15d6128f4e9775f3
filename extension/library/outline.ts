import * as vscode from 'vscode';
import type { Declaration } from '../../server/sources/reading/outline';
import { isLibrarySource } from './files';

const KINDS: Record<Declaration['kind'], vscode.SymbolKind> = {
  class: vscode.SymbolKind.Class,
  interface: vscode.SymbolKind.Interface,
  enum: vscode.SymbolKind.Enum,
  enumMember: vscode.SymbolKind.EnumMember,
  constructor: vscode.SymbolKind.Constructor,
  method: vscode.SymbolKind.Method,
  field: vscode.SymbolKind.Field,
};

export function registerOutline(): vscode.Disposable {
  const selector = { scheme: 'file', pattern: '**/*.java' };
  return vscode.languages.registerDocumentSymbolProvider(selector, { provideDocumentSymbols }, { label: 'Lakelab' });
}

async function provideDocumentSymbols(document: vscode.TextDocument): Promise<vscode.DocumentSymbol[] | undefined> {
  if (!isLibrarySource(document.uri)) return undefined;
  // The parser builds its tables as it loads, which activation should not wait for.
  const { parseJava } = await import('../../server/sources/reading/outline');
  const range = (start: number, end: number) => new vscode.Range(document.positionAt(start), document.positionAt(end));
  const asSymbol = ({ name, detail, kind, start, end, offset, members }: Declaration): vscode.DocumentSymbol => {
    const symbol = new vscode.DocumentSymbol(
      name,
      detail,
      KINDS[kind],
      range(start, end),
      range(offset, offset + name.length),
    );
    symbol.children = members.map(asSymbol);
    return symbol;
  };
  return parseJava(document.getText()).declarations.map(asSymbol);
}
