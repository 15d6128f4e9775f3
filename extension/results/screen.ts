import { t } from '@vscode/l10n';
import path from 'node:path';
import type * as vscode from 'vscode';
import { describeCount, describeDuration, describeJob, describeRowCount } from '../../server/common/wording';
import type { Row } from '../../server/engine/protocol';
import type { Result, View } from '../../server/results/result';
import { remediesFor } from '../remedies';
import type { Detail, Page, Screen, Summary, Viewport } from '../webview/results/messages';
import type { Entry, History } from './history';

const TITLE_LENGTH = 120;
const SQL_LENGTH = 4000;
/** A longer value opens whole in an editor. */
const CELL_LENGTH = 500;
export const TOP: Viewport = { first: 0, count: 100, followsEnd: false };

/** All that the panel draws. Of the rows it has only those in sight. */
export function screenOf({ entries, selected }: History): Screen {
  return { entries: entries.map(summaryOf), selected: selected && detailOf(selected) };
}

function summaryOf({ id, sql, state, elapsedMs, startsRun, effects }: Entry): Summary {
  const title = sql.slice(0, TITLE_LENGTH).replace(/\s+/g, ' ');
  return {
    id,
    title,
    state,
    startsRun,
    effect: effects[0]?.text,
    duration: elapsedMs === undefined ? '' : describeDuration(elapsedMs),
  };
}

export function detailOf(entry: Entry): Detail {
  const elsewhere = entry.engine === 'trino' ? 'Trino' : entry.cluster;
  const { document, error, job, result, view, viewport = TOP } = entry;
  const inThisFile = [undefined, document.uri.fsPath].includes(error?.facts.place?.file);
  const line = (inThisFile && error?.facts.place?.line) || entry.line;
  const place = `${path.basename(document.fileName)}:${line}`;
  return {
    ...summaryOf(entry),
    sql: shortened(entry.sql, SQL_LENGTH),
    place: elsewhere ? t('{0} on {1}', place, elsewhere) : place,
    status: statusOf(entry),
    notices: entry.notices,
    effects: entry.effects.map(({ text }) => text),
    hasWebUi: job?.isRunning ?? false,
    error: error && { message: error.message, remedies: remediesOf(entry).map(({ title }) => title) },
    text: result?.text,
    page: result && result.text === undefined ? pageOf(result, view, viewport) : undefined,
  };
}

/** An error that the script expects needs no mending. */
export function remediesOf({ error, state, document, cluster }: Entry): vscode.Command[] {
  const all = error ? remediesFor(error, document, cluster) : [];
  return state === 'failed' ? all : all.filter(({ command }) => command === 'lakelab.showTrace');
}

function statusOf({ state, job, result, view, error }: Entry): string {
  if (error && state === 'done') return t('Failed, as expected');
  if (job) return describeJob(job);
  if (!result || result.text !== undefined) {
    return { running: t('Running'), done: t('Done'), stopped: t('Stopped'), failed: t('Failed') }[state];
  }
  const count = result.rows(view).length;
  const counted = view.mode === 'table' ? describeRowCount(count) : t('{0} changes', describeCount(count));
  const ending = { running: t('live'), stopped: t('stopped'), failed: t('failed'), done: '' }[state];
  return [counted, view.filter && t('filtered'), ending].filter(Boolean).join(' · ');
}

export function pageOf(result: Result, view: View, viewport: Viewport): Page {
  const all = result.rows(view);
  const lastFirst = Math.max(0, all.length - viewport.count);
  const first = viewport.followsEnd ? lastFirst : Math.min(viewport.first, lastFirst);
  const rows = all
    .slice(first, first + viewport.count)
    .map((row) => row.map((cell) => cell && shortened(cell, CELL_LENGTH)) as Row);
  const { columns, isStreaming } = result;
  return { columns, isStreaming, view, first, rows, total: all.length, partNotice: result.partNotice(view) };
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
