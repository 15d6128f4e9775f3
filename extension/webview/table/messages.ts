// What a table's page and the extension say to each other. Numbers come as text, since some have 64 bits.

import type { SizeClass } from '../../../server/tables/views/fileSizes';
import type { Fate } from '../../../server/tables/views/lsm';

export type Tab = 'files' | 'lsm' | 'difference';

export interface Moment {
  id: string;
  kind: string;
  time: string;
  records: string;
  /** Its records, as a part of the most that the table has had. */
  share: number;
  /** Tags, and changes of schema. */
  marks: { icon: string; text: string }[];
}

export interface FileChip {
  name: string;
  /** `gone` was cancelled by an earlier snapshot. */
  fate: Fate | 'gone';
  /** Where it is, and how large. */
  facts: string;
}

/** Some of a list that may be long. */
export interface Some<T> {
  shown: T[];
  more: number;
}

export interface Graph {
  snapshot: string;
  lists: {
    name: string;
    role: string;
    manifests: Some<{ name: string; isNew: boolean; files: Some<FileChip & { action: string }> }>;
  }[];
  index?: string;
}

export interface Lsm {
  buckets: string[];
  bucket: string;
  caption: string;
  /** Each at a part of the width. */
  ticks: { at: number; text: string }[];
  runs: Some<{ label: string; bars: Some<FileChip & { from: number; to: number; label: string }> }>;
}

export interface Comparison {
  from: string;
  summary: string;
  schemaChanges: string[];
  files: Some<FileChip>;
}

export interface Sizes {
  summary: string;
  classes: SizeClass[];
}

export interface TableScreen {
  title: string;
  facts: string;
  isPaimon?: boolean;
  hasKeys?: boolean;
  notes: string[];
  problems: string[];
  /** Left out when it has not changed. */
  timeline?: Moment[];
  selected?: string;
  /** What the selected snapshot did. */
  commit?: string;
  sizes?: Sizes;
  tab: Tab;
  graph?: Graph;
  lsm?: Lsm;
  comparison?: Comparison;
}

/** What the user looks at. */
export interface Choice {
  /** Without one, the page follows the current snapshot. */
  snapshotId?: string;
  tab: Tab;
  bucket?: string;
  from?: string;
}

export type TableAction =
  | { type: 'choose'; choice: Partial<Choice> }
  | { type: 'open'; name: string }
  | { type: 'ready' | 'openSnapshot' | 'query' | 'findKey' };

export type Act = (action: TableAction) => void;
