import { t } from '@vscode/l10n';
import type { Changes, DataFile, Schema, Snapshot, Table } from '../model';

export interface Difference extends Changes {
  kept: number;
  schemaChanges: string[];
}

/** What it takes to get from one snapshot to another, whichever is older. */
export function differenceOf(table: Table, from: Snapshot, to: Snapshot): Difference {
  const [before, after] = [table.contentsOf(from), table.contentsOf(to)];
  const added = without(after.files, before.files);
  return {
    added,
    removed: without(before.files, after.files),
    kept: after.files.length - added.length,
    schemaChanges: schemaChanges(table, from, to),
    problems: [...before.problems, ...after.problems],
  };
}

/** Columns are matched by id, as the formats do, so a new name is not a new column. */
export function schemaChanges(table: Table, from: Snapshot, to: Snapshot): string[] {
  if (from.schemaId === to.schemaId) return [];
  const [before, after] = [from, to].map(({ schemaId }) =>
    schemaId === undefined ? undefined : table.schemaOf(schemaId),
  );
  if (!before || !after) return [];
  const changes = after.fields.flatMap(({ id, name, typeText }) => {
    const old = before.fields.find((field) => field.id === id);
    if (!old) return t('added {0}', `${name} ${typeText}`);
    return [
      ...(old.name === name ? [] : [t('renamed {0} to {1}', old.name, name)]),
      ...(old.typeText === typeText ? [] : [t('{0} became {1}', name, typeText)]),
    ];
  });
  const dropped = before.fields.filter(({ id }) => !after.fields.some((field) => field.id === id));
  return [
    ...changes,
    ...dropped.map(({ name }) => t('dropped {0}', name)),
    ...changedOptions(before, after).map((key) => t('changed the option {0}', key)),
  ];
}

function changedOptions(before: Schema, after: Schema): string[] {
  return Object.keys({ ...before.options, ...after.options }).filter(
    (key) => before.options[key] !== after.options[key],
  );
}

function without(files: DataFile[], others: DataFile[]): DataFile[] {
  const unwanted = new Set(others.map(({ identity }) => identity));
  return files.filter(({ identity }) => !unwanted.has(identity));
}
