import '../localise';
import { t } from '@vscode/l10n';
import { render } from 'preact';
import { Notices, ToolButton } from '../results/controls';
import { GridTools } from '../results/detailPane';
import { Grid } from '../results/grid';
import type { FileAction, FileScreen } from './messages';
import './file.css';

const host = acquireVsCodeApi();
const act = (action: FileAction) => host.postMessage(action);

function FilePage({ title, table, purpose, writer, notes, problems, status, page }: FileScreen) {
  return (
    <main class="detail">
      <h1>
        <button class="link" onClick={() => act({ type: 'openTable' })}>
          {table}
        </button>{' '}
        / {title}
      </h1>
      <p class="purpose">
        {purpose}{' '}
        {writer && (
          <button class="link" title={writer} onClick={() => act({ type: 'openWriter' })}>
            {t('See {0}', writer.replace(/.*\./, ''))}
          </button>
        )}
      </p>
      <Notices notes={[...notes, page?.partNotice]} problems={problems} />
      {page && (
        <>
          <header>
            <span class="dim">{status}</span>
            <span class="spacer" />
            <GridTools page={page} act={act} />
            <ToolButton icon="copy" title={t('Copy All')} onClick={() => act({ type: 'copy' })} />
          </header>
          <Grid page={page} act={act} />
        </>
      )}
    </main>
  );
}

window.addEventListener('message', ({ data }: MessageEvent<FileScreen>) =>
  render(<FilePage {...data} />, document.body),
);
act({ type: 'ready' });
