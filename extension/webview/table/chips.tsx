import { t } from '@vscode/l10n';
import type { ComponentChildren } from 'preact';
import type { FileChip } from './messages';

/** Each has a word as well as a colour and a line. */
export const fateText = (fate: FileChip['fate']) =>
  ({ new: t('new'), kept: t('kept'), removed: t('removed'), gone: t('removed earlier') })[fate];

/** A uuid is long, and its start tells it from the others. */
export const shortName = (name: string) =>
  name.replace(/([\da-f]{4})[\da-f]{4}(-[\da-f]{4}){3}-[\da-f]{12}/, '$1…').replace(/\b(\d{4})\d{12,}\b/, '$1…');

export function Chip(props: {
  name: string;
  fate: FileChip['fate'];
  children?: ComponentChildren;
  onClick: () => void;
}) {
  return (
    <button class={`chip ${props.fate}`} title={props.name} onClick={props.onClick}>
      <span class="name">{shortName(props.name)}</span>
      <span class="dim">{props.children}</span>
    </button>
  );
}

export function More({ count }: { count: number }) {
  return count > 0 ? <li class="dim more">{t('and {0} more', count)}</li> : null;
}

export function Legend({ fates }: { fates: FileChip['fate'][] }) {
  return (
    <p class="legend">
      {fates.map((fate) => (
        <span key={fate} class={`chip ${fate}`}>
          {fateText(fate)}
        </span>
      ))}
    </p>
  );
}
