// A SQL file as a notebook. Comments that stand apart are prose, and each other run of lines is a cell of code.

import { LINE_END, type Span } from '../common/text';
import { DIRECTIVE } from './directives';
import { splitStatements } from './split';
import { tokens } from './tokens';

export interface Cell {
  kind: 'prose' | 'code';
  /** Markdown or SQL, with \n between its lines. */
  value: string;
  /** As the file had it, and what followed it. A new cell has neither. */
  raw?: string;
  after?: string;
}

export interface Cells {
  /** What comes before the first. */
  lead: string;
  eol: string;
  cells: Cell[];
}

const BLANK_LINE = /(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]/;

export function parseCells(script: string): Cells {
  const blocks: Span[] = [];
  for (const { start, end } of unitsOf(script)) {
    const last = blocks.at(-1);
    if (last && !BLANK_LINE.test(script.slice(last.end, start))) last.end = end;
    else blocks.push({ start, end });
  }
  const cells = blocks.map(({ start, end }, index) => {
    const raw = script.slice(start, end);
    return { ...decode(raw), raw, after: script.slice(end, blocks[index + 1]?.start) };
  });
  return { lead: script.slice(0, blocks[0]?.start), eol: script.match(LINE_END)?.[0] ?? '\n', cells };
}

/** What was not edited is written as it was read. `spans` says where each cell went. */
export function printCells({ lead, eol, cells }: Cells): { text: string; spans: Span[] } {
  const lastCode = cells.findLastIndex(({ kind, value }) => kind === 'code' && splitStatements(value).length > 0);
  let text = lead;
  const spans = cells.map((cell, index) => {
    const start = text.length;
    const { raw, after = eol } = cell;
    const was = raw === undefined ? undefined : decode(raw);
    const written =
      raw !== undefined && was?.kind === cell.kind && was.value === cell.value
        ? raw
        : encode(cell).replaceAll('\n', eol);
    text += cell.kind === 'code' && index < lastCode ? terminated(written) : written;
    const end = text.length;
    text += index === cells.length - 1 || BLANK_LINE.test(after) ? after : eol + eol;
    return { start, end };
  });
  return { text, spans };
}

/** The statements, and the comments between them. */
function* unitsOf(script: string): Generator<Span> {
  let from = 0;
  for (const statement of [...splitStatements(script), undefined]) {
    for (const { kind, start, end } of tokens(script.slice(from, statement?.start))) {
      if (kind !== 'space') yield { start: from + start, end: from + end };
    }
    if (statement) yield statement;
    from = statement?.end ?? from;
  }
}

function decode(raw: string): Pick<Cell, 'kind' | 'value'> {
  const value = raw.replace(LINE_END, '\n');
  const lines = value.split('\n').map((line) => line.trimStart());
  if (lines.every((line) => line.startsWith('--') && !DIRECTIVE.test(line))) {
    return { kind: 'prose', value: lines.map((line) => line.replace(/^-- ?/, '')).join('\n') };
  }
  const isBlock = /^\/\*(?!\+)/.test(value) && value.indexOf('*/', 2) === value.length - 2;
  return isBlock ? { kind: 'prose', value: value.slice(2, -2).trim() } : { kind: 'code', value };
}

function encode({ kind, value, raw }: Cell): string {
  const text = value.replace(LINE_END, '\n');
  if (kind === 'code') return text;
  if (raw?.startsWith('/*') && !text.includes('*/')) return `/*\n${text}\n*/`;
  // Markdown shows &#58; as a colon, and prose must not turn into a directive.
  const comment = (line: string) => `-- ${DIRECTIVE.test(`-- ${line}`) ? line.replace(/[:：]/, '&#58;') : line}`;
  return text
    .split('\n')
    .map((line) => (line ? comment(line) : '--'))
    .join('\n');
}

/** Else its last statement would run on into the next cell. */
function terminated(sql: string): string {
  const last = splitStatements(sql).at(-1);
  return last && last.start + last.text.length === last.end ? `${sql.slice(0, last.end)};${sql.slice(last.end)}` : sql;
}
