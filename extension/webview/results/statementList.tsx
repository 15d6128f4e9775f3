import { t } from '@vscode/l10n';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { StateIcon } from './controls';
import type { Summary } from './messages';

const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

export function StatementList(props: { entries: Summary[]; selected: number; onSelect: (id: number) => void }) {
  const { entries, selected, onSelect } = props;
  const current = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => current.current?.scrollIntoView({ block: 'nearest' }), [selected]);

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    const next = step && entries[entries.findIndex(({ id }) => id === selected) + step];
    if (!next) return;
    event.preventDefault();
    onSelect(next.id);
  }

  return (
    <ul
      class="statements"
      role="listbox"
      tabIndex={0}
      aria-label={t('Statements')}
      aria-activedescendant={`statement-${selected}`}
      onKeyDown={onKeyDown}
    >
      {entries.map(({ id, title, state, duration, startsRun, effect }) => (
        <li
          key={id}
          id={`statement-${id}`}
          ref={id === selected ? current : null}
          class={startsRun ? 'starts-run' : ''}
          role="option"
          aria-selected={id === selected}
          title={title}
          onClick={() => onSelect(id)}
        >
          <StateIcon state={state} />
          <span class="title">{title}</span>
          <span class="dim">{duration}</span>
          {effect && <span class="dim effect">{effect}</span>}
        </li>
      ))}
    </ul>
  );
}
