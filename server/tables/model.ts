// What Paimon's and Iceberg's tables have in common. All else in tables/ reads into this, or draws from it.

import type { DataField } from './dataTypes';
import type { Datum } from './datum';
import type { Problem } from './problems';

export interface Table {
  readonly format: 'paimon' | 'iceberg';
  readonly folder: string;
  /** Absent for the main one. */
  readonly branch?: string;
  /** Oldest first. */
  readonly snapshots: Snapshot[];
  readonly current?: Snapshot;
  /** The latest. Absent if it cannot be read. */
  readonly schema?: Schema;
  readonly refs: Ref[];
  /** What could not be read of the above. */
  readonly problems: Problem[];
  /** What is odd, and does no harm. */
  readonly notes: string[];
  schemaOf(id: string): Schema | undefined;
  contentsOf(snapshot: Snapshot): Contents;
  /** Only what it did, which takes far less reading. */
  changesOf(snapshot: Snapshot): Changes;
}

export interface Snapshot {
  id: string;
  /** As the format names it, such as APPEND or overwrite. */
  kind: string;
  timeMillis: number;
  schemaId?: string;
  /** Rows in files, which may be several versions of one row. */
  totalRecords?: bigint;
  deltaRecords?: bigint;
  /** The file that it is written in. */
  file: string;
}

export interface Schema {
  id: string;
  fields: Field[];
  partitionKeys: string[];
  primaryKeys: string[];
  options: Partial<Record<string, string>>;
}

export interface Field extends DataField {
  id: number;
  /** As the table's metadata writes it. */
  typeText: string;
}

export interface Ref {
  kind: 'tag' | 'branch' | 'consumer';
  name: string;
  /** For a consumer, the next that it will read. */
  snapshotId?: string;
  /** A tag keeps its snapshot after that has expired. */
  snapshot?: Snapshot;
  file?: string;
}

export interface DataFile {
  /** Equal for two entries that add and remove the same thing. */
  identity: string;
  name: string;
  /** `data`, `changelog`, `position-deletes` or `equality-deletes`. */
  content: string;
  /** Such as `dt=2026-01-02/hour=3`. Empty without partitions. */
  partition: string;
  bucket: number | null;
  level: number | null;
  rows: bigint;
  bytes: bigint;
  /** Decoding these takes most of the time, and few callers want them. */
  details(): FileDetails;
}

export interface FileDetails {
  /** That it was written with. */
  schemaId?: string;
  keys?: { fields: DataField[]; min: Datum[]; max: Datum[] };
  sequences?: [min: bigint, max: bigint];
  /** Bounds, which for a long string are not values. */
  statistics: { field: DataField; min: Datum; max: Datum; nulls: bigint | null }[];
}

export interface Entry {
  action: 'ADD' | 'DELETE' | 'EXISTING';
  file: DataFile;
}

export interface Manifest {
  name: string;
  /** This snapshot has written it. */
  isNew: () => boolean;
  entries: Entry[];
}

export interface ManifestList {
  name: string;
  role: 'base' | 'delta' | 'changelog' | 'all';
  manifests: Manifest[];
}

export interface Changes {
  added: DataFile[];
  removed: DataFile[];
  /** With any, the lists are not whole, and may hold files that are gone. */
  problems: Problem[];
}

export interface Contents extends Changes {
  lists: ManifestList[];
  /** The live ones. */
  files: DataFile[];
  /** Paimon's index manifest. */
  index?: string;
}
