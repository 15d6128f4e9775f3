import '../localise';
import { t } from '@vscode/l10n';
import { render } from 'preact';
import { Notices, ToolButton } from '../results/controls';
import { ComparisonPane } from './comparison';
import { GraphPane } from './graph';
import { LsmPane } from './lsm';
import type { Act, Moment, Tab, TableScreen } from './messages';
import { SizesStrip } from './sizes';
import { Timeline } from './timeline';
import './table.css';

const host = acquireVsCodeApi();
const act: Act = (action) => host.postMessage(action);

function TablePage({ screen, timeline }: { screen: TableScreen; timeline: Moment[] }) {
  const { selected, graph, lsm, comparison } = screen;
  const tabs: [Tab, string][] = [
    ['files', t('Files')],
    ...(screen.isPaimon ? [['lsm', t('LSM Tree')] as [Tab, string]] : []),
    ['difference', t('Difference')],
  ];
  return (
    <main>
      <Timeline timeline={timeline} selected={selected} act={act} />
      <section class="detail">
        <header>
          <h1>{screen.title}</h1>
          <span class="dim">{screen.facts}</span>
          <span class="spacer" />
          {selected && screen.hasKeys && (
            <ToolButton
              icon="key"
              label={t('Find Key')}
              title={t('Every version of a key')}
              onClick={() => act({ type: 'findKey' })}
            />
          )}
          {selected && (
            <ToolButton
              icon="play"
              label={t('Query')}
              title={t('Query at This Snapshot')}
              onClick={() => act({ type: 'query' })}
            />
          )}
        </header>
        <Notices notes={screen.notes} problems={screen.problems} />
        <p class="commit" aria-live="polite">
          {screen.commit ?? (screen.problems.length === 0 && t('Nothing has been committed yet.'))}
        </p>
        {screen.sizes && <SizesStrip sizes={screen.sizes} />}
        {selected && (
          <nav role="tablist">
            {tabs.map(([tab, label]) => (
              <button
                key={tab}
                role="tab"
                aria-selected={tab === screen.tab}
                onClick={() => act({ type: 'choose', choice: { tab } })}
              >
                {label}
              </button>
            ))}
          </nav>
        )}
        <div class="picture" role="tabpanel">
          {graph && <GraphPane graph={graph} act={act} />}
          {lsm && <LsmPane lsm={lsm} timeline={timeline} selected={selected} act={act} />}
          {comparison && <ComparisonPane comparison={comparison} timeline={timeline} act={act} />}
        </div>
      </section>
    </main>
  );
}

let timeline: Moment[] = [];
window.addEventListener('message', ({ data }: MessageEvent<TableScreen>) => {
  timeline = data.timeline ?? timeline;
  render(<TablePage screen={data} timeline={timeline} />, document.body);
});
act({ type: 'ready' });
