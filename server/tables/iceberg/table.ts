import { t } from '@vscode/l10n';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { namesIn, readCached } from '../disk';
import { parseJson } from '../formats/json';
import type { Changes, Contents, Manifest, Ref, Schema, Snapshot, Table } from '../model';
import { attempt, type Problem } from '../problems';
import { type IcebergEntry, type ListRecord, nameOf, readEntries, readList } from './manifests';
import { type FieldJson, fieldOf } from './schema';

interface SchemaJson {
  'schema-id'?: bigint;
  'identifier-field-ids'?: bigint[];
  fields: FieldJson[];
}

interface SnapshotJson {
  'snapshot-id': bigint;
  'timestamp-ms': bigint;
  'schema-id'?: bigint;
  'manifest-list'?: string;
  manifests?: string[];
  summary?: Partial<Record<string, string>>;
}

/** Where format version 1 has one of a thing, version 2 has a list and the id of the current one. */
interface MetadataJson {
  schema?: SchemaJson;
  schemas?: SchemaJson[];
  'current-schema-id'?: bigint;
  'partition-spec'?: { name: string }[];
  'partition-specs'?: { 'spec-id': bigint; fields: { name: string }[] }[];
  'default-spec-id'?: bigint;
  'current-snapshot-id'?: bigint | null;
  snapshots?: SnapshotJson[];
  refs?: Record<string, { 'snapshot-id': bigint; type: 'tag' | 'branch' }>;
  properties?: Record<string, string>;
}

interface IcebergSnapshot extends Snapshot {
  json: SnapshotJson;
}

const METADATA = /^(?:v(\d+)|(\d+)-[\w-]+)(?:\.gz)?\.metadata\.json(?:\.gz)?$/;

export const isMetadataFile = (name: string): boolean => METADATA.test(name);
export const isIcebergTable = (folder: string): boolean => namesIn(path.join(folder, 'metadata')).some(isMetadataFile);

export function readMetadataJson(file: string): unknown {
  return readCached(file, (bytes) => parseJson(path.basename(file).includes('.gz') ? gunzipSync(bytes) : bytes));
}

export class IcebergTable implements Table {
  readonly format = 'iceberg';
  readonly problems: Problem[] = [];
  readonly notes: string[] = [];
  snapshots: IcebergSnapshot[] = [];
  current?: IcebergSnapshot;
  schema?: Schema;
  refs: Ref[] = [];
  /** The file that all this was read from. */
  metadata?: string;
  private schemas: Schema[] = [];

  constructor(readonly folder: string) {
    const versionOf = (name: string) => Number(/\d+/.exec(name)?.[0]);
    const names = namesIn(path.join(folder, 'metadata'))
      .filter(isMetadataFile)
      .sort((a, b) => versionOf(b) - versionOf(a));
    // If the newest cannot be read, an older one is better than nothing, and the problem says so.
    const used = names.find((name) =>
      attempt(this.problems, this.metadataFile(name), () => this.load(this.metadataFile(name))),
    );
    if (used && names.some((name) => name !== used && versionOf(name) === versionOf(used))) {
      const message = t('{0} has a rival of the same version. Only the catalog knows which was committed.', used);
      this.problems.push({ file: this.metadataFile(used), message });
    }
  }

  schemaOf(id: string): Schema | undefined {
    return this.schemas.find((schema) => schema.id === id);
  }

  changesOf(snapshot: Snapshot): Changes {
    return this.read(snapshot, true);
  }

  contentsOf(snapshot: Snapshot): Contents {
    return this.read(snapshot, false);
  }

  private metadataFile(uri: string): string {
    return path.join(this.folder, 'metadata', nameOf(uri));
  }

  private load(file: string): true {
    const json = readMetadataJson(file) as MetadataJson;
    const spec =
      json['partition-specs']?.find((each) => each['spec-id'] === json['default-spec-id'])?.fields ??
      json['partition-spec'] ??
      [];
    this.schemas = (json.schemas ?? [json.schema as SchemaJson]).map((schema) => ({
      id: String(schema['schema-id'] ?? 0),
      fields: schema.fields.map(fieldOf),
      partitionKeys: spec.map(({ name }) => name),
      primaryKeys: schema.fields
        .filter(({ id }) => schema['identifier-field-ids']?.includes(id))
        .map(({ name }) => name),
      options: { ...json.properties },
    }));
    this.schema = this.schemaOf(String(json['current-schema-id'] ?? 0));
    this.snapshots = (json.snapshots ?? []).map((each) => snapshotOf(each, file));
    this.current = this.snapshots.find(({ id }) => id === String(json['current-snapshot-id']));
    this.refs = Object.entries(json.refs ?? {}).map(([name, ref]) => ({
      kind: ref.type,
      name,
      snapshotId: String(ref['snapshot-id']),
    }));
    this.metadata = file;
    return true;
  }

  private read(snapshot: Snapshot, onlyNew: boolean): Contents {
    const { 'manifest-list': list, manifests: inline = [] } = (snapshot as IcebergSnapshot).json;
    const problems: Problem[] = [];
    const records: ListRecord[] = list
      ? (attempt(problems, this.metadataFile(list), () => readList(this.metadataFile(list))) ?? [])
      : inline.map((uri) => ({ manifest_path: uri }));
    const manifests = records.flatMap(({ manifest_path: uri, manifest_length: size, added_snapshot_id: addedBy }) => {
      const isNew = String(addedBy) === snapshot.id;
      if (onlyNew && addedBy && !isNew) return [];
      const entries = attempt(problems, this.metadataFile(uri), () => readEntries(this.metadataFile(uri), size)) ?? [];
      return { name: nameOf(uri), isNew: () => isNew, entries } satisfies Manifest;
    });
    const filesWhere = (isWanted: (entry: IcebergEntry, isOwn: boolean) => boolean) =>
      manifests.flatMap(({ entries, isNew }) =>
        entries
          .filter((entry) => isWanted(entry, entry.snapshotId ? entry.snapshotId === snapshot.id : isNew()))
          .map(({ file }) => file),
      );
    return {
      lists: [{ name: nameOf(list ?? snapshot.file), role: 'all', manifests }],
      files: filesWhere(({ action }) => action !== 'DELETE'),
      added: filesWhere(({ action }, isOwn) => isOwn && action === 'ADD'),
      removed: filesWhere(({ action }, isOwn) => isOwn && action === 'DELETE'),
      problems,
    };
  }
}

function snapshotOf(json: SnapshotJson, file: string): IcebergSnapshot {
  const count = (key: string) => BigInt(json.summary?.[key] ?? 0);
  return {
    id: json['snapshot-id'].toString(),
    kind: json.summary?.operation ?? 'append',
    timeMillis: Number(json['timestamp-ms']),
    schemaId: json['schema-id']?.toString(),
    totalRecords: json.summary?.['total-records'] === undefined ? undefined : count('total-records'),
    deltaRecords: json.summary && count('added-records') - count('deleted-records'),
    file,
    json,
  };
}
