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

export function Notices({ notes, problems = [] }: { notes: (string | undefined)[]; problems?: string[] }) {
  return (
    <>
      {notes.filter(Boolean).map((note) => (
        <p class="notice" key={note}>
          <Icon name="info" /> {note}
        </p>
      ))}
      {problems.length > 0 && (
        <div class="failure" role="alert">
          {problems.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </div>
      )}
    </>
  );
}
