import font from '@vscode/codicons/dist/codicon.ttf';
import { config } from '@vscode/l10n';
import { render } from 'preact';
import type { ActivationFunction } from 'vscode-notebook-renderer';
import { DetailPane } from '../results/detailPane';
import { ASK_FOR_TRANSLATIONS, type CellMessage, type CellScreen, type Translations } from './messages';

const urlOf = (file: string) => new URL(file, import.meta.url).href;

/** Draws a cell's results as the panel does. */
export const activate: ActivationFunction = (host) => {
  const roots = new Map<number, ShadowRoot>();
  const runs = new Map<string, number>();
  const send = (message: CellMessage) => host.postMessage?.(message);
  // A shadow root keeps our styles to itself, but cannot declare a font.
  document.fonts.add(new FontFace('codicon', `url("${urlOf(font)}")`));

  host.onDidReceiveMessage?.((message: CellScreen | Translations) => {
    if ('translations' in message) return config({ contents: message.translations });
    const { run, details } = message;
    const root = roots.get(run);
    const panes = details.map((detail) => (
      <DetailPane key={detail.id} detail={detail} act={(action) => send({ run, id: detail.id, action })} />
    ));
    if (root) render([<link key="styles" rel="stylesheet" href={urlOf('results.css')} />, ...panes], root);
  });
  host.postMessage?.(ASK_FOR_TRANSLATIONS);

  return {
    renderOutputItem(item, element) {
      const run = item.json() as number;
      const holder = document.createElement('div');
      element.replaceChildren(holder);
      roots.set(run, holder.attachShadow({ mode: 'open' }));
      runs.set(item.id, run);
      send({ run });
    },
    disposeOutputItem(id = '') {
      roots.delete(runs.get(id) ?? 0);
      runs.delete(id);
    },
  };
};
