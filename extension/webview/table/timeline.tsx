import { t } from '@vscode/l10n';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../results/controls';
import { moved } from '../results/selection';
import type { Act, Moment } from './messages';

const ROW_PIXELS = 46;

/** Newest first. It draws only the rows in sight. */
export function Timeline({ timeline, selected, act }: { timeline: Moment[]; selected?: string; act: Act }) {
  const list = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const moments = timeline.toReversed();
  const at = moments.findIndex(({ id }) => id === selected);
  const first = Math.max(0, Math.floor(scrollTop / ROW_PIXELS) - 10);
  const choose = (snapshotId?: string) => act({ type: 'choose', choice: { snapshotId } });

  useLayoutEffect(() => {
    const [box, top] = [list.current, at * ROW_PIXELS];
    if (box) box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_PIXELS - box.clientHeight));
  }, [selected]);

  function onKeyDown(event: KeyboardEvent) {
    const next = moved({ row: at, column: 0 }, event.key, { row: moments.length - 1, column: 0 }, 10);
    if (!next) return;
    event.preventDefault();
    choose(moments[next.row]?.id);
  }

  return (
    <div
      class="timeline"
      role="listbox"
      tabIndex={0}
      aria-label={t('Snapshots')}
      aria-activedescendant={`snapshot-${selected}`}
      ref={list}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
    >
      <div style={{ height: `${moments.length * ROW_PIXELS}px`, paddingTop: `${first * ROW_PIXELS}px` }}>
        {moments
          .slice(first, first + 20 + Math.ceil(screen.height / ROW_PIXELS))
          .map(({ id, kind, time, records, share, marks }) => (
            <div
              key={id}
              id={`snapshot-${id}`}
              role="option"
              aria-selected={id === selected}
              data-kind={kind.toLowerCase()}
              title={[id, time, ...marks.map(({ text }) => text)].join('\n')}
              style={{ height: `${ROW_PIXELS}px`, '--share': share }}
              onClick={() => choose(id)}
            >
              <div>
                <b>{id}</b>
                <span class="kind">{kind}</span>
                {marks.map(({ icon, text }) => (
                  <span class="mark" key={text}>
                    <Icon name={icon} /> {text}
                  </span>
                ))}
              </div>
              <div class="dim">
                <span>{records}</span>
                <span class="spacer" />
                <span>{time.slice(5)}</span>
              </div>
            </div>
          ))}
      </div>
    </div>
  );
}
