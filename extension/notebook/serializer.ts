import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { t } from '@vscode/l10n';
import iconv from 'iconv-lite';
import * as vscode from 'vscode';
import { decodeText } from '../../server/common/text';
import { type Cell, type Cells, parseCells, printCells } from '../../server/sql/cells';

export const NOTEBOOK = 'lakelab-sql';

/** How the file was written, which the editor hands back when it saves. */
type Layout = Partial<Omit<Cells, 'cells'>> & { bom?: string | null };

export const serializer: vscode.NotebookSerializer = {
  deserializeNotebook(content) {
    const bytes = Buffer.from(content);
    const { cells, ...layout } = parseCells(decodeText(t('The file'), bytes, {}));
    const toData = ({ kind, value, ...metadata }: Cell) => {
      const { Code, Markup } = vscode.NotebookCellKind;
      const data = new vscode.NotebookCellData(
        kind === 'code' ? Code : Markup,
        value,
        kind === 'code' ? 'flinksql' : 'markdown',
      );
      return Object.assign(data, { metadata });
    };
    const metadata: Layout = { ...layout, bom: getBOMEncoding(bytes) };
    return Object.assign(new vscode.NotebookData(cells.map(toData)), { metadata });
  },

  serializeNotebook({ cells, metadata }) {
    const { bom }: Layout = metadata ?? {};
    return iconv.encode(print(cells, metadata).text, bom ?? 'utf-8', { addBOM: Boolean(bom) });
  },
};

/** The notebook as the script that saving it would write, and where each cell is in that. */
export function scriptOf(notebook: vscode.NotebookDocument) {
  const cells = notebook
    .getCells()
    .map(({ kind, document, metadata }) => ({ kind, metadata, value: document.getText() }));
  return print(cells, notebook.metadata);
}

function print(
  cells: Pick<vscode.NotebookCellData, 'kind' | 'value' | 'metadata'>[],
  { lead = '', eol = '\n' }: Layout = {},
) {
  const fromData = ({ kind, value, metadata }: (typeof cells)[number]): Cell => ({
    ...metadata,
    kind: kind === vscode.NotebookCellKind.Code ? 'code' : 'prose',
    value,
  });
  return printCells({ lead, eol, cells: cells.map(fromData) });
}
