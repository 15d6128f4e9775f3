import '../localise';
import { t } from '@vscode/l10n';
import { render } from 'preact';
import { DetailPane } from './detailPane';
import type { Act, PanelMessage, Screen } from './messages';
import { StatementList } from './statementList';
import './results.css';

const host = acquireVsCodeApi();
const send = (message: PanelMessage) => host.postMessage(message);
const actOn =
  (id: number): Act =>
  (action) =>
    send({ id, action });

function Results({ entries, selected }: Screen) {
  if (!selected) return <p class="welcome">{t('Run a Flink SQL file or statement, and its results appear here.')}</p>;
  return (
    <main>
      <StatementList entries={entries} selected={selected.id} onSelect={(id) => actOn(id)({ type: 'select' })} />
      <DetailPane key={selected.id} detail={selected} act={actOn(selected.id)} />
    </main>
  );
}

window.addEventListener('message', ({ data }: MessageEvent<Screen>) => render(<Results {...data} />, document.body));
send({});
