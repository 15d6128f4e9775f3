import '../localise';
import { t } from '@vscode/l10n';
import { render } from 'preact';
import type { Operator } from '../../../server/sql/plan';
import './plan.css';

const kinds = (): Partial<Record<string, [sign: string, meaning: string]>> => ({
  I: ['+I', t('insert')],
  UB: ['-U', t('the row before an update')],
  UA: ['+U', t('the row after an update')],
  D: ['-D', t('delete')],
  PD: ['-D', t('delete, by its key alone')],
});

/** Rows flow down, from its inputs into it. */
function Flow({ operator: { name, detail, changelog, inputs } }: { operator: Operator }) {
  const emitted = changelog.flatMap((kind) => kinds()[kind]?.[0] ?? []);
  return (
    <li>
      <ul>
        {inputs.map((input, at) => (
          <Flow key={at} operator={input} />
        ))}
      </ul>
      <div class="operator" tabIndex={0}>
        <b>{name}</b>
        <code>{detail}</code>
      </div>
      {emitted.length > 0 && <span class={emitted.length > 1 ? 'edge updating' : 'edge'}>{emitted.join(' ')}</span>}
    </li>
  );
}

function Plan({ roots }: { roots: Operator[] }) {
  const legend = ['I', 'UB', 'UA', 'D'].map((kind) => kinds()[kind]?.join(' ')).join(' · ');
  return (
    <>
      <p>{t('Below each operator are the changes that it emits: {0}', legend)}</p>
      <ul class="plan">
        {roots.map((root, at) => (
          <Flow key={at} operator={root} />
        ))}
      </ul>
    </>
  );
}

window.addEventListener('message', ({ data }: MessageEvent<Operator[]>) =>
  render(<Plan roots={data} />, document.body),
);
acquireVsCodeApi().postMessage('ready');
