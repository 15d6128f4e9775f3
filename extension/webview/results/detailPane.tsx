import { t } from '@vscode/l10n';
import { Icon, Notices, StateIcon, ToolButton } from './controls';
import { Grid } from './grid';
import type { Act, Detail, Page } from './messages';

export function DetailPane({ detail, act }: { detail: Detail; act: Act }) {
  const { state, error, text, page } = detail;
  const showsGrid = page && !(error && page.total === 0);
  return (
    <section class="detail">
      <header>
        <span class="status">
          <StateIcon state={state} />
          {detail.status}
        </span>
        <button class="link place" title={t('Go to Statement')} onClick={() => act({ type: 'reveal' })}>
          {detail.place}
        </button>
        <span class="spacer" />
        {state === 'running' && (
          <ToolButton icon="debug-stop" title={t('Stop')} label={t('Stop')} onClick={() => act({ type: 'stop' })} />
        )}
        {detail.hasWebUi && (
          <ToolButton icon="globe" title={t('Open Flink Web UI')} onClick={() => act({ type: 'openWebUi' })} />
        )}
        {showsGrid && <GridTools page={page} act={act} />}
        {(showsGrid || text) && <ToolButton icon="copy" title={t('Copy All')} onClick={() => act({ type: 'copy' })} />}
      </header>
      <Notices notes={[...detail.notices, page?.partNotice]} />
      {detail.effects.map((effect, index) => (
        <p class="notice" key={effect}>
          <Icon name="git-commit" />
          <button class="link" title={t('Open the Table')} onClick={() => act({ type: 'openEffect', index })}>
            {effect}
          </button>
        </p>
      ))}
      {error && (
        <div class="failure" role="alert">
          <p>{error.message}</p>
          {error.remedies.map((title, index) => (
            <button class="remedy" key={title} onClick={() => act({ type: 'remedy', index })}>
              {title}
            </button>
          ))}
        </div>
      )}
      {showsGrid ? <Grid page={page} act={act} /> : <pre class={text ? '' : 'dim'}>{text ?? detail.sql}</pre>}
    </section>
  );
}

export function GridTools({ page: { view, isStreaming }, act }: { page: Page; act: Act }) {
  const modes = [
    ['table', t('Table')],
    ['changelog', t('Changelog')],
  ] as const;
  return (
    <>
      {isStreaming && (
        <span class="switch">
          {modes.map(([mode, label]) => (
            <button
              key={mode}
              aria-pressed={view.mode === mode}
              onClick={() => act({ type: 'arrange', view: { ...view, mode } })}
            >
              {label}
            </button>
          ))}
        </span>
      )}
      <input
        type="text"
        placeholder={t('Filter')}
        aria-label={t('Filter')}
        defaultValue={view.filter}
        onInput={({ currentTarget }) => act({ type: 'arrange', view: { ...view, filter: currentTarget.value } })}
      />
      {(['csv', 'json'] as const).map((format) => (
        <ToolButton
          key={format}
          icon="desktop-download"
          label={format.toUpperCase()}
          title={t('Export as {0}', format.toUpperCase())}
          onClick={() => act({ type: 'export', format })}
        />
      ))}
    </>
  );
}
