import { t } from '@vscode/l10n';
import { useMemo } from 'preact/hooks';
import { Icon } from '../results/controls';
import { Chip, fateText, More } from './chips';
import type { Act, Comparison, Moment } from './messages';

export function ComparisonPane({
  comparison,
  timeline,
  act,
}: {
  comparison: Comparison;
  timeline: Moment[];
  act: Act;
}) {
  const { from, summary, schemaChanges, files } = comparison;
  const options = useMemo(
    () => timeline.toReversed().map(({ id, kind }) => <option key={id} value={id}>{`${id} ${kind}`}</option>),
    [timeline],
  );
  return (
    <>
      <label class="controls">
        {t('Since snapshot')}
        <select
          value={from}
          onChange={({ currentTarget }) => act({ type: 'choose', choice: { from: currentTarget.value } })}
        >
          {options}
        </select>
        <span>{summary}</span>
      </label>
      <ul class="changes">
        {schemaChanges.map((change) => (
          <li key={change}>
            <Icon name="symbol-structure" /> {change}
          </li>
        ))}
        {files.shown.map(({ name, fate, facts }, at) => (
          <li key={at}>
            <Chip
              name={name}
              fate={fate}
              onClick={() => act({ type: 'open', name })}
            >{`${fateText(fate)} · ${facts}`}</Chip>
          </li>
        ))}
        <More count={files.more} />
      </ul>
    </>
  );
}
