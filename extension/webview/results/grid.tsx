import { t } from '@vscode/l10n';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import stringWidth from 'string-width';
import type { Cell, Column } from '../../../server/engine/protocol';
import { isNumeric } from '../../../server/results/cells';
import type { View } from '../../../server/results/result';
import { Icon } from './controls';
import type { Act, Page } from './messages';
import { contains, moved, rangeOf, type Selection, type Spot } from './selection';

const ROW_PIXELS = 22;
/** Drawn above and below what is in sight, so that scrolling shows no gap. */
const SPARE_ROWS = 30;
const WIDEST_COLUMN = 60;
const KIND_COLUMN: Column = { name: 'op', type: '' };

/** Draws only the rows in sight, and asks for others as it is scrolled. */
export function Grid({ page, act }: { page: Page; act: Act }) {
  const { view, first, total } = page;
  const hidden = view.mode === 'changelog' ? 0 : 1;
  const columns = [KIND_COLUMN, ...page.columns].slice(hidden);
  const rows = page.rows.map((row) => row.slice(hidden));
  const widths = useWidths(columns, rows);
  const { scroller, onScroll } = useViewport(page, act);
  const [selection, setSelection] = useState<Selection>();
  const range = selection && rangeOf(selection);
  useLayoutEffect(() => setSelection(undefined), [JSON.stringify(view)]);

  const select = (cursor: Spot, extend: boolean) =>
    setSelection({ anchor: extend && selection ? selection.anchor : cursor, cursor });

  function onKeyDown(event: KeyboardEvent) {
    const box = scroller.current;
    if (!box || event.target !== box) return;
    const last = { row: total - 1, column: columns.length - 1 };
    const cursor = selection?.cursor ?? { row: -1, column: 0 };
    const next = moved(cursor, event.key, last, Math.floor(box.clientHeight / ROW_PIXELS) - 1);
    const shortcut = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (next) {
      select(next, event.shiftKey);
      box.querySelectorAll('[role=columnheader]')[next.column]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      const top = next.row * ROW_PIXELS;
      box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + 2 * ROW_PIXELS - box.clientHeight));
    } else if (shortcut === 'a') setSelection({ anchor: { row: 0, column: 0 }, cursor: last });
    else if (shortcut === 'c') act({ type: 'copy', range });
    else if (event.key === 'Enter' && selection) act({ type: 'openCell', ...cursor });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const template = [String(total).length, ...widths].map((width) => `${width + 2}ch`).join(' ');
  return (
    <div
      class="grid"
      role="grid"
      tabIndex={0}
      aria-rowcount={total + 1}
      ref={scroller}
      style={{ '--columns': template, '--row': `${ROW_PIXELS}px` }}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div class="head" role="row">
        <span />
        {columns.map((column, index) => (
          <Heading key={index} column={column} index={index + hidden - 1} view={view} act={act} />
        ))}
      </div>
      <div class="body" style={{ height: `${total * ROW_PIXELS}px`, paddingTop: `${first * ROW_PIXELS}px` }}>
        {rows.map((cells, offset) => (
          <div role="row" aria-rowindex={first + offset + 2} data-kind={hidden ? undefined : cells[0]} key={offset}>
            <span class="dim number">{first + offset + 1}</span>
            {cells.map((cell, column) => {
              const spot = { row: first + offset, column };
              return (
                <span
                  key={column}
                  role="gridcell"
                  class={`${cell === null ? 'null' : ''} ${isNumeric(columns[column]?.type ?? '') ? 'number' : ''}`}
                  aria-selected={range !== undefined && contains(range, spot)}
                  title={cell && cell.length * 2 > WIDEST_COLUMN ? cell : undefined}
                  onMouseDown={({ shiftKey }) => select(spot, shiftKey)}
                  onMouseEnter={({ buttons }) => buttons === 1 && select(spot, true)}
                  onDblClick={() => act({ type: 'openCell', ...spot })}
                >
                  {shown(cell)}
                </span>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}

/** A click sorts up, then down, then not at all. */
function Heading({ column, index, view, act }: { column: Column; index: number; view: View; act: Act }) {
  const own = view.sort?.column === index ? view.sort : undefined;
  const sort = own?.descending ? undefined : { column: index, descending: own !== undefined };
  return (
    <span
      role="columnheader"
      class={isNumeric(column.type) ? 'number' : ''}
      aria-sort={own && (own.descending ? 'descending' : 'ascending')}
    >
      <button
        title={t('{0} {1}. Click to sort.', column.name, column.type)}
        onClick={() => act({ type: 'arrange', view: { ...view, sort } })}
      >
        {own && <Icon name={own.descending ? 'arrow-down' : 'arrow-up'} />}
        <b>{column.name}</b> <span class="dim">{shortType(column)}</span>
      </button>
    </span>
  );
}

const shown = (cell: Cell) => cell?.replace(/\r?\n/g, '↵') ?? 'NULL';
const shortType = ({ type }: Column) => type.replace(/<.*| NOT NULL$| \*\w+\*/g, '');

/** In characters. A column only ever grows, so that live rows do not shake it. */
function useWidths(columns: Column[], rows: Cell[][]): number[] {
  const known = useRef(new Map<string, number>()).current;
  return columns.map((column, index) => {
    const texts = [`↑ ${column.name} ${shortType(column)}`, ...rows.map((cells) => shown(cells[index] ?? null))];
    const needed = texts.map((text) => stringWidth(text.slice(0, WIDEST_COLUMN)));
    known.set(column.name, Math.min(WIDEST_COLUMN, Math.max(known.get(column.name) ?? 0, ...needed)));
    return known.get(column.name) ?? 0;
  });
}

/** Tells the host which rows are in sight. Scrolled to the end of a stream, it stays at the end. */
function useViewport({ total, isStreaming }: Page, act: Act) {
  const scroller = useRef<HTMLDivElement>(null);
  const followsEnd = useRef(false);

  function onScroll() {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    followsEnd.current = isStreaming && scrollTop > 0 && scrollHeight - scrollTop - clientHeight < ROW_PIXELS;
    const first = Math.max(0, Math.floor(scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const count = Math.ceil(screen.height / ROW_PIXELS) + 2 * SPARE_ROWS;
    act({ type: 'scroll', viewport: { first, count, followsEnd: followsEnd.current } });
  }

  useLayoutEffect(onScroll, []);
  useLayoutEffect(() => {
    if (followsEnd.current && scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
  }, [total]);
  return { scroller, onScroll };
}
