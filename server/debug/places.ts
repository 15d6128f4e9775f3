import { t } from '@vscode/l10n';

export interface Place {
  name: string;
  /** What Paimon is about to do there. */
  about: string;
  /** As function breakpoints. A table passes through one of them, depending on its kind and on the statement. */
  methods: string[];
}

/** Where a learner would want to stop in Paimon, in the order of a row's life. */
export const places = (): Place[] => [
  {
    name: 'write',
    about: t("A row reaches its bucket's writer"),
    methods: ['MergeTreeWriter#write', 'AppendOnlyWriter#write'],
  },
  {
    name: 'flush',
    about: t('Buffered rows become a data file'),
    methods: ['MergeTreeWriter#flushWriteBuffer', 'AppendOnlyWriter#flush'],
  },
  {
    name: 'commit',
    about: t('New files become a snapshot'),
    methods: ['FileStoreCommitImpl#commit', 'FileStoreCommitImpl#overwritePartition'],
  },
  { name: 'scan', about: t('A query asks which files to read'), methods: ['SnapshotReaderImpl#read'] },
  { name: 'compaction', about: t('Sorted runs are merged'), methods: ['MergeTreeCompactTask#doCompact'] },
  { name: 'expiry', about: t('Old snapshots are given up'), methods: ['ExpireSnapshotsImpl#expire'] },
];

/** A name that is no place's stands for itself, as `Class#method`. */
export function methodsAt(name: string): string[] {
  return places().find((place) => place.name === name)?.methods ?? [name];
}
