import { t } from '@vscode/l10n';
import { readFile } from 'node:fs/promises';
import * as lsp from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { silentTask } from '../common/task';
import { LineIndex } from '../common/text';
import { libraryOf } from '../sources/library';
import { analyse } from '../sql/language/analysis';
import { complete, type Suggestion } from '../sql/language/completion';
import { cursorAt } from '../sql/language/cursor';
import { optionNamed, optionSetOf } from '../sql/language/optionSets';
import type { OptionInfo } from '../sql/language/vocabulary';
import { splitStatements } from '../sql/split';
import { rangeOf } from './conversions';
import type { SqlService } from './sqlService';

const { CompletionItemKind: Kind, SymbolKind } = lsp;

const COMPLETION_KINDS: Record<Suggestion['kind'], lsp.CompletionItemKind> = {
  keyword: Kind.Keyword,
  function: Kind.Function,
  catalog: Kind.Module,
  database: Kind.Folder,
  table: Kind.Struct,
  column: Kind.Field,
  procedure: Kind.Method,
  argument: Kind.Variable,
  option: Kind.Property,
  value: Kind.EnumMember,
};

export const SQL_CAPABILITIES: lsp.ServerCapabilities = {
  completionProvider: { triggerCharacters: ["'", '.', '$', '`'] },
  hoverProvider: true,
  definitionProvider: true,
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  documentFormattingProvider: true,
};

/** All that the editor asks of a script, as opposed to what it is told. */
export function serveSqlFeatures(connection: lsp.Connection, sql: SqlService, checkouts: string[]): void {
  function sightAt({ textDocument, position }: lsp.TextDocumentPositionParams) {
    const script = sql.scriptAt(textDocument.uri);
    return (
      script && {
        ...script,
        cursor: cursorAt(script.source.text, script.document.offsetAt(position), script.source.workspace),
      }
    );
  }

  function optionAt(params: lsp.TextDocumentPositionParams) {
    const { cursor, jars } = sightAt(params) ?? {};
    const written = cursor?.options.find(
      ({ keyToken, valueToken }) => keyToken.start <= cursor.at && cursor.at < valueToken.end,
    );
    const set = cursor && jars && optionSetOf(cursor, cursor.scope, jars.vocabulary);
    const option = written && set && optionNamed(written.key, set);
    return option && { option, runtime: jars.runtime };
  }

  function statementsOf({ textDocument }: { textDocument: lsp.TextDocumentIdentifier }) {
    const document = sql.scriptAt(textDocument.uri)?.document;
    return document
      ? splitStatements(document.getText()).map((statement) => ({
          statement,
          document,
          range: rangeOf(statement, document),
        }))
      : [];
  }

  connection.onCompletion((params) => {
    const sight = sightAt(params);
    if (!sight) return undefined;
    const { suggestions, ...span } = complete(sight.source.text, sight.cursor, sight.jars?.vocabulary);
    const range = rangeOf(span, sight.document);
    const isQuoted = sight.source.text[span.start] === '`';
    return suggestions.map(({ kind, label, text = label, detail, option }, index) => ({
      label,
      detail,
      kind: COMPLETION_KINDS[kind],
      documentation: option?.description,
      filterText: isQuoted ? text : undefined,
      sortText: kind === 'option' ? undefined : String(index).padStart(5, '0'),
      textEdit: { range, newText: text },
    }));
  });

  connection.onHover((params) => {
    const option = optionAt(params)?.option;
    return option && { contents: { kind: 'markdown' as const, value: describeOption(option) } };
  });

  connection.onDefinition(async (params) => {
    const { option: { className, field } = {}, runtime } = optionAt(params) ?? {};
    const source = runtime && className && (await libraryOf(runtime, checkouts).sourceOf(className, silentTask()));
    if (!source) return undefined;
    const text = await readFile(source.file, 'utf8');
    const { line, column } = new LineIndex(text).positionAt(
      Math.max(0, text.search(new RegExp(String.raw`\b${field}\s*=`))),
    );
    return lsp.Location.create(
      URI.file(source.file).toString(),
      lsp.Range.create(line - 1, column - 1, line - 1, column - 1),
    );
  });

  connection.onDocumentSymbol((params) =>
    statementsOf(params).map(({ statement, range }) => {
      const { subject, written, tokens, columns } = analyse(statement.text);
      const end = (subject?.name ?? written)?.end ?? tokens.slice(0, 8).at(-1)?.end;
      const name = statement.text.slice(0, end).replace(/\s+/g, ' ').slice(0, 80);
      const children = columns.map((column) =>
        lsp.DocumentSymbol.create(column.name || '?', column.type, SymbolKind.Field, range, range),
      );
      return lsp.DocumentSymbol.create(
        name,
        undefined,
        subject ? SymbolKind.Struct : SymbolKind.Event,
        range,
        range,
        children,
      );
    }),
  );

  connection.onFoldingRanges((params) =>
    statementsOf(params).flatMap(({ range: { start, end } }) =>
      end.line > start.line ? { startLine: start.line, endLine: end.line } : [],
    ),
  );

  connection.onDocumentFormatting(async (params) => {
    const { formatStatements } = await import('../sql/language/format');
    const { tabSize, insertSpaces } = params.options;
    return statementsOf(params).flatMap(({ statement, document }) =>
      formatStatements(statement.members ?? [statement], tabSize, !insertSpaces).map((edit) =>
        lsp.TextEdit.replace(rangeOf(edit, document), edit.text),
      ),
    );
  });
}

function describeOption({ key, type, description = '', defaultValue, values, isDeprecated }: OptionInfo): string {
  const escaped = (text: string) => text.replace(/[\\`*_[\]<>#|~]/g, '\\$&');
  return [
    `**${escaped(key)}** ${type ?? ''} ${isDeprecated ? t('(deprecated)') : ''}`,
    escaped(description),
    values && t('Values: {0}', escaped(values.join(', '))),
    defaultValue !== undefined && t('Default: {0}', escaped(defaultValue)),
  ]
    .filter(Boolean)
    .join('\n\n');
}
