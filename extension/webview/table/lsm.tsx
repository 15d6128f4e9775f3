import { t } from '@vscode/l10n';
import { fateText, Legend, More } from './chips';
import type { Act, Lsm, Moment } from './messages';

const percent = (part: number) => `${part * 100}%`;

export function LsmPane({
  lsm,
  timeline,
  selected,
  act,
}: {
  lsm: Lsm;
  timeline: Moment[];
  selected?: string;
  act: Act;
}) {
  const { buckets, bucket, caption, ticks, runs } = lsm;
  return (
    <>
      <div class="controls">
        <select
          aria-label={t('Bucket')}
          value={bucket}
          onChange={({ currentTarget }) => act({ type: 'choose', choice: { bucket: currentTarget.value } })}
        >
          {buckets.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        <input
          type="range"
          aria-label={t('Snapshot')}
          aria-valuetext={selected}
          max={timeline.length - 1}
          value={timeline.findIndex(({ id }) => id === selected)}
          onInput={({ currentTarget }) =>
            act({ type: 'choose', choice: { snapshotId: timeline[currentTarget.valueAsNumber]?.id } })
          }
        />
      </div>
      <Legend fates={['new', 'kept', 'removed']} />
      <ul class="lsm">
        {runs.shown.map(({ label, bars }, index) => (
          <li key={index}>
            <span class="dim">{label !== runs.shown[index - 1]?.label && label}</span>
            <div class="track">
              {bars.shown.map(({ name, fate, facts, from, to, label: range }) => (
                <button
                  key={name}
                  class={`chip ${fate}`}
                  title={[name, fateText(fate), range, facts].join('\n')}
                  style={{ left: percent(from), width: percent(to - from) }}
                  onClick={() => act({ type: 'open', name })}
                >
                  <span class="name">{range}</span>
                </button>
              ))}
            </div>
            {bars.more > 0 && <span class="dim">{t('and {0} more', bars.more)}</span>}
          </li>
        ))}
        <More count={runs.more} />
        <li>
          <span />
          <div class="track axis">
            {ticks.map(({ at, text }) => (
              <span key={at} title={text} style={{ left: percent(at) }}>
                {text}
              </span>
            ))}
          </div>
        </li>
      </ul>
      <p class="dim">{runs.shown.length > 0 ? caption : t('This bucket has no files at this snapshot.')}</p>
    </>
  );
}
