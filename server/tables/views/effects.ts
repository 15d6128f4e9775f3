import { t } from '@vscode/l10n';
import { describeCount } from '../../common/wording';
import type { Changes, DataFile, Snapshot } from '../model';
import { nameOfTable } from '../names';
import { openTable, tablesIn } from '../open';

const SNAPSHOTS_TOLD = 4;

/** What a statement did to one table. */
export interface Effect {
  folder: string;
  /** The last that it made. */
  snapshotId: string;
  text: string;
}

/** The commits of that time, to the tables that the statement names. */
export function effectsOf(sql: string, warehouses: string[], [from, to]: [number, number]): Effect[] {
  const words = new Set(sql.split(/[\s`'".,;()]+/));
  const isNamed = (folder: string) => words.has(nameOfTable(folder)) || sql.includes(`\`${nameOfTable(folder)}\``);
  return warehouses
    .flatMap(tablesIn)
    .filter(isNamed)
    .flatMap((folder) => {
      const table = openTable({ folder }, from);
      const made = table.snapshots.filter(({ timeMillis }) => from <= timeMillis && timeMillis <= to);
      const told = made.slice(-SNAPSHOTS_TOLD).map((snapshot) => describeCommit(snapshot, table.changesOf(snapshot)));
      if (made.length > told.length) told.unshift(t('{0} earlier snapshots', describeCount(made.length - told.length)));
      const snapshotId = made.at(-1)?.id;
      return snapshotId ? { folder, snapshotId, text: `${nameOfTable(folder)}: ${told.join('; ')}` } : [];
    });
}

export function describeCommit({ id, kind }: Snapshot, changes: Changes): string {
  return t('snapshot {0}, {1}: {2}', id, kind, describeChanges(kind, changes));
}

export function describeFileCount(count: number): string {
  return count === 1 ? t('1 file') : t('{0} files', describeCount(count));
}

function describeChanges(kind: string, { added, removed, problems }: Changes): string {
  if (problems.length > 0) return t('not all of it can be read');
  const [more, fewer] = [describeFileCount(added.length), describeFileCount(removed.length)];
  const level = levelOf(added);
  if (added.length === 0) return removed.length > 0 ? t('{0} removed', fewer) : t('no data file changed');
  if (removed.length === 0)
    return level === undefined ? t('{0} added', more) : t('{0} added at level {1}', more, level);
  const names = new Set(removed.map(({ name }) => name));
  if (level !== undefined && added.length === removed.length && added.every(({ name }) => names.has(name))) {
    return t('{0} moved to level {1}', more, level);
  }
  return /^(COMPACT|replace)$/.test(kind)
    ? t('{0} became {1}', fewer, describeCount(added.length))
    : t('{0} added, and {1} removed', more, fewer);
}

/** If they share one, and it means something: a table without keys has only level 0. */
function levelOf(files: DataFile[]): number | undefined {
  const level = files[0]?.details().keys && files[0].level;
  return typeof level === 'number' && files.every((file) => file.level === level) ? level : undefined;
}
