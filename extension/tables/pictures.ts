// From a table to what its page draws.

import { t } from '@vscode/l10n';
import { describeBytes, describeCount, describeRowCount } from '../../server/common/wording';
import type { Contents, DataFile, Entry, Snapshot, Table } from '../../server/tables/model';
import { type Difference, schemaChanges } from '../../server/tables/views/difference';
import { describeFileCount } from '../../server/tables/views/effects';
import { describeTime } from '../../server/tables/views/jsonSheet';
import { bucketName, lsmTreeOf } from '../../server/tables/views/lsm';
import { describeKeys } from '../../server/tables/views/sheet';
import type { Comparison, FileChip, Graph, Lsm, Moment, Some } from '../webview/table/messages';

const MOST = { manifests: 40, filesOfManifest: 8, runs: 60, bars: 300, changes: 500, ticks: 8 };

function some<T, U>(all: T[], most: number, convert: (each: T) => U): Some<U> {
  return { shown: all.slice(0, most).map(convert), more: Math.max(0, all.length - most) };
}

const identitiesOf = (files: DataFile[]) => new Set(files.map(({ identity }) => identity));

function chipOf(file: DataFile, fate: FileChip['fate']): FileChip {
  const { name, content, level, rows, bytes } = file;
  const facts = [
    content !== 'data' && content,
    bucketName(file),
    level !== null && t('level {0}', level),
    describeRowCount(rows),
    describeBytes(bytes),
  ];
  return { name, fate, facts: facts.filter(Boolean).join(' · ') };
}

export function timelineOf(table: Table): Moment[] {
  const { snapshots, refs } = table;
  const most = snapshots.reduce((largest, { totalRecords = 0n }) => Math.max(largest, Number(totalRecords)), 1);
  const tags = new Map<string | undefined, string[]>();
  for (const { kind, name, snapshotId } of refs)
    if (kind === 'tag') tags.set(snapshotId, [...(tags.get(snapshotId) ?? []), name]);
  const expired = new Map(refs.flatMap(({ snapshot }) => (snapshot ? [[snapshot.id, snapshot] as const] : [])));
  for (const { id } of snapshots) expired.delete(id);
  const all = [...[...expired.values()].sort((a, b) => a.timeMillis - b.timeMillis), ...snapshots];
  return all.map((snapshot, index) => {
    const { id, kind, timeMillis, totalRecords, deltaRecords } = snapshot;
    const changes = schemaChanges(table, all[index - 1] ?? snapshot, snapshot).join(', ');
    const delta = deltaRecords ? ` (${deltaRecords > 0 ? '+' : ''}${describeCount(deltaRecords)})` : '';
    return {
      id,
      kind,
      time: describeTime(timeMillis),
      records: totalRecords === undefined ? '' : describeRowCount(totalRecords) + delta,
      share: Number(totalRecords ?? 0) / most,
      marks: [
        ...(tags.get(id) ?? []).map((text) => ({ icon: 'tag', text })),
        ...(changes ? [{ icon: 'symbol-structure', text: changes }] : []),
      ],
    };
  });
}

export function graphOf({ id }: Snapshot, { lists, files, added, removed, index }: Contents): Graph {
  const [live, isAdded, isRemoved] = [identitiesOf(files), identitiesOf(added), identitiesOf(removed)];
  const fateOf = ({ action, file: { identity } }: Entry, role: string): FileChip['fate'] => {
    if (role === 'changelog' || (action === 'ADD' && isAdded.has(identity))) return 'new';
    if (action !== 'DELETE' && live.has(identity)) return 'kept';
    return isRemoved.has(identity) ? 'removed' : 'gone';
  };
  const roles = {
    base: t('base list'),
    delta: t('delta list'),
    changelog: t('changelog list'),
    all: t('manifest list'),
  };
  // What this commit did comes first.
  const newestFirst = lists.toSorted((a, b) => Number(a.role === 'base') - Number(b.role === 'base'));
  return {
    snapshot: t('snapshot {0}', id),
    index,
    lists: newestFirst.map(({ name, role, manifests }) => ({
      name,
      role: roles[role],
      manifests: some(
        role === 'all' ? manifests : manifests.toReversed(),
        MOST.manifests,
        ({ name: manifest, isNew, entries }) => ({
          name: manifest,
          isNew: isNew(),
          files: some(entries, MOST.filesOfManifest, (entry) => ({
            ...chipOf(entry.file, fateOf(entry, role)),
            action: entry.action,
          })),
        }),
      ),
    })),
  };
}

export function lsmOf(contents: Contents, wanted?: string): Lsm {
  const { added, removed, files } = contents;
  const buckets = [...new Set([...files, ...removed].map(bucketName))];
  const bucket = wanted ?? (added[0] ? bucketName(added[0]) : buckets[0]) ?? '';
  const { keys, hasKeys, runs } = lsmTreeOf(contents, bucket);
  const step = Math.ceil(keys.length / MOST.ticks);
  const count = runs.filter(({ isGone }) => !isGone).length;
  return {
    buckets: [...new Set([...buckets, bucket])].sort(new Intl.Collator('en', { numeric: true }).compare),
    bucket,
    caption: hasKeys
      ? t(
          'Sorted runs: {0}. Each row is one, and a read merges the files that overlap. Keys are spaced evenly, in their order.',
          count,
        )
      : t('Without a primary key there is nothing to merge. Files are drawn over their sequence numbers.'),
    ticks: keys.flatMap((text, index) => (index % step === 0 ? { text, at: (index + 0.5) / keys.length } : [])),
    runs: some(runs, MOST.runs, ({ level, bars }) => ({
      label: t('level {0}', level),
      bars: some(bars, MOST.bars, ({ file, fate, from, to }) => ({
        ...chipOf(file, fate),
        from: from / keys.length,
        to: (to + 1) / keys.length,
        label: [describeKeys(file), describeRowCount(file.rows)].filter(Boolean).join(' · '),
      })),
    })),
  };
}

export function comparisonOf(from: Snapshot, { added, removed, kept, schemaChanges: changes }: Difference): Comparison {
  const all = [
    ...added.map((file) => ({ file, fate: 'new' as const })),
    ...removed.map((file) => ({ file, fate: 'removed' as const })),
  ];
  const summary = t(
    '{0} new, {1} removed, {2} kept',
    describeFileCount(added.length),
    describeCount(removed.length),
    describeCount(kept),
  );
  return {
    from: from.id,
    summary,
    schemaChanges: changes,
    files: some(all, MOST.changes, ({ file, fate }) => chipOf(file, fate)),
  };
}
