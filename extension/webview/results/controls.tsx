import type { EntryState } from './messages';

const STATE_ICONS: Record<EntryState, string> = {
  running: 'loading codicon-modifier-spin',
  done: 'pass',
  stopped: 'circle-slash',
  failed: 'error',
};

export function Icon({ name }: { name: string }) {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

export function StateIcon({ state }: { state: EntryState }) {
  return <Icon name={`${STATE_ICONS[state]} ${state}`} />;
}

export function ToolButton(props: { icon: string; title: string; label?: string; onClick: () => void }) {
  return (
    <button class="tool" title={props.title} aria-label={props.title} onClick={props.onClick}>
      <Icon name={props.icon} />
      {props.label}
    </button>
  );
}
