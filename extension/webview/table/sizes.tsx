import { t } from '@vscode/l10n';
import { fateText } from './chips';
import type { Sizes } from './messages';

const FATES = ['removed', 'new', 'kept'] as const;

/** How many data files are of each size. A compaction shows as removed files on the left, and new ones to their right. */
export function SizesStrip({ sizes: { summary, classes } }: { sizes: Sizes }) {
  const most = Math.max(...classes.map((each) => each.kept + each.new + each.removed));
  if (most === 0) return null;
  return (
    <figure class="sizes">
      <figcaption>{summary}</figcaption>
      <ul aria-label={t('Data files by size')}>
        {classes.map((each) => {
          const fates = FATES.filter((fate) => each[fate] > 0);
          const live = each.kept + each.new;
          return (
            <li key={each.label} title={fates.map((fate) => `${each[fate]} ${fateText(fate)}`).join(', ')}>
              <span class="count">
                {each.removed > 0 && `${each.kept + each.removed} → `}
                {fates.length > 0 && live}
              </span>
              {fates.map((fate) => (
                <span key={fate} class={`chip ${fate}`} style={{ '--share': each[fate] / most }} />
              ))}
              <span class="limit dim">{each.label}</span>
            </li>
          );
        })}
      </ul>
    </figure>
  );
}
