import { t } from '@vscode/l10n';
import path from 'node:path';
import { namesAfter, namesIn, readCached } from '../disk';
import { parseJson } from '../formats/json';
import type { Changes, Contents, DataFile, ManifestList, Ref, Schema, Snapshot, Table } from '../model';
import { attempt, type Problem } from '../problems';
import { type ListRecord, readEntries, readRecords } from './manifests';
import { parseSchema } from './schema';

type Role = 'base' | 'delta' | 'changelog';

type SnapshotJson = Partial<Record<`${Role}ManifestList` | 'indexManifest', string | null>> &
  Partial<Record<`${Role}ManifestListSize` | 'totalRecordCount' | 'deltaRecordCount', bigint | null>> & {
    id: bigint;
    schemaId: bigint;
    commitKind: string;
    timeMillis: bigint;
  };

interface PaimonSnapshot extends Snapshot {
  json: SnapshotJson;
}

const numbered = (prefix: string, folder: string) =>
  namesAfter(prefix, folder)
    .filter((id) => /^\d+$/.test(id))
    .sort((a, b) => a.length - b.length || Number(a > b) - Number(a < b));

export const isPaimonTable = (folder: string): boolean =>
  numbered('schema-', path.join(folder, 'schema')).length > 0 ||
  numbered('snapshot-', path.join(folder, 'snapshot')).length > 0;

export class PaimonTable implements Table {
  readonly format = 'paimon';
  readonly problems: Problem[] = [];
  readonly notes: string[] = [];
  readonly snapshots: PaimonSnapshot[];
  readonly current?: PaimonSnapshot;
  readonly schema?: Schema;
  readonly refs: Ref[];
  /** A branch has its own schemas, snapshots, tags and consumers, and shares the rest. */
  private readonly home: string;
  private readonly schemas = new Map<string, Schema | undefined>();

  /** With `since`, only the snapshots of that time or later are read. */
  constructor(
    readonly folder: string,
    readonly branch?: string,
    since = -Infinity,
  ) {
    this.home = branch ? path.join(folder, 'branch', `branch-${branch}`) : folder;
    // The hints may be stale, so the folder is listed.
    const ids = numbered('snapshot-', path.join(this.home, 'snapshot'));
    this.snapshots = this.readSnapshots(ids, since);
    this.current = this.snapshots.at(-1);
    this.schema = this.schemaOf(numbered('schema-', path.join(this.home, 'schema')).at(-1) ?? '0');
    this.refs = this.readRefs();
    this.checkHints(ids);
  }

  readonly schemaOf = (id: string): Schema | undefined => {
    const file = path.join(this.home, 'schema', `schema-${path.basename(id)}`);
    if (!this.schemas.has(id))
      this.schemas.set(
        id,
        attempt(this.problems, file, () => readCached(file, parseSchema)),
      );
    return this.schemas.get(id);
  };

  changesOf(snapshot: Snapshot): Changes {
    const problems: Problem[] = [];
    const entries = this.readList(snapshot, 'delta', problems).flatMap(({ manifests }) =>
      manifests.flatMap((each) => each.entries),
    );
    const filesTo = (wanted: string) => entries.flatMap(({ action, file }) => (action === wanted ? file : []));
    return { added: filesTo('ADD'), removed: filesTo('DELETE'), problems };
  }

  contentsOf(snapshot: Snapshot): Contents {
    const problems: Problem[] = [];
    const ofData = [...this.readList(snapshot, 'base', problems), ...this.readList(snapshot, 'delta', problems)];
    const live = new Map<string, DataFile>();
    for (const { entries } of ofData.flatMap(({ manifests }) => manifests)) {
      for (const { action, file } of entries) {
        if (action === 'ADD') live.set(file.identity, file);
        else live.delete(file.identity);
      }
    }
    const lists = [...ofData, ...this.readList(snapshot, 'changelog', problems)];
    const index = (snapshot as PaimonSnapshot).json.indexManifest ?? undefined;
    return { ...this.changesOf(snapshot), lists, files: [...live.values()], index, problems };
  }

  manifestFile(name: string): string {
    return path.join(this.folder, 'manifest', path.basename(name));
  }

  /** One, or none if the snapshot has no such list. */
  private readList(snapshot: Snapshot, role: Role, problems: Problem[]): ManifestList[] {
    const { json } = snapshot as PaimonSnapshot;
    const name = json[`${role}ManifestList`];
    if (!name) return [];
    // A commit that merges old manifests puts the new ones in its base list.
    let inherited: Set<string> | undefined;
    const isNew = (manifest: string) =>
      role !== 'base' || (inherited ??= this.manifestsBefore(snapshot))?.has(manifest) === false;
    const read = ({ _FILE_NAME: manifest, _FILE_SIZE: size }: ListRecord) => {
      const file = this.manifestFile(manifest);
      const entries = attempt(problems, file, () => readEntries(file, this.schemaOf, size)) ?? [];
      return { name: manifest, isNew: () => isNew(manifest), entries };
    };
    const file = this.manifestFile(name);
    const manifests = attempt(problems, file, () =>
      readRecords<ListRecord>(file, json[`${role}ManifestListSize`]).map(read),
    );
    return [{ name, role, manifests: manifests ?? [] }];
  }

  /** Unknown if the snapshot before has expired. */
  private manifestsBefore({ id }: Snapshot): Set<string> | undefined {
    const before = String(BigInt(id) - 1n);
    const { baseManifestList, deltaManifestList } = this.snapshots.findLast((each) => each.id === before)?.json ?? {};
    if (!baseManifestList || !deltaManifestList) return undefined;
    const namesOf = (list: string) =>
      readRecords<ListRecord>(this.manifestFile(list)).map(({ _FILE_NAME }) => _FILE_NAME);
    return attempt([], before, () => new Set([baseManifestList, deltaManifestList].flatMap(namesOf)));
  }

  private readSnapshots(ids: string[], since: number): PaimonSnapshot[] {
    const found: PaimonSnapshot[] = [];
    for (const [index, id] of [...ids.entries()].reverse()) {
      const file = path.join(this.home, 'snapshot', `snapshot-${id}`);
      const problems: Problem[] = [];
      const snapshot = attempt(problems, file, () => readSnapshot(file));
      // Expiry takes the oldest first, and may have taken this one since the folder was listed.
      if (!snapshot && !namesIn(path.dirname(file)).includes(path.basename(file))) break;
      if (snapshot && snapshot.timeMillis < since) break;
      this.problems.push(...problems);
      if (snapshot) found.push(snapshot);
      const missing = String(BigInt(id) - 1n);
      if (index > 0 && ids[index - 1] !== missing) {
        const message = t('{0} is missing, though older and newer ones are there.', `snapshot-${missing}`);
        this.problems.push({ file: path.join(path.dirname(file), `snapshot-${missing}`), message });
      }
    }
    return found.reverse();
  }

  private readRefs(): Ref[] {
    const each = (kind: Ref['kind'], home: string, read: (file: string) => Partial<Ref>) =>
      namesAfter(`${kind}-`, path.join(home, kind))
        .sort()
        .map((name): Ref => {
          const file = path.join(home, kind, `${kind}-${name}`);
          return { kind, name, file, ...attempt(this.problems, file, () => read(file)) };
        });
    const ofTag = (snapshot: Snapshot) => ({ snapshot, snapshotId: snapshot.id });
    return [
      ...each('tag', this.home, (file) => ofTag(readSnapshot(file))),
      ...(this.branch ? [] : each('branch', this.folder, () => ({ file: undefined }))),
      ...each('consumer', this.home, (file) => ({
        snapshotId: (readCached(file, parseJson) as { nextSnapshot: bigint }).nextSnapshot.toString(),
      })),
    ];
  }

  private checkHints(ids: string[]): void {
    for (const [name, truth] of [
      ['LATEST', ids.at(-1)],
      ['EARLIEST', ids[0]],
    ] as const) {
      const hint = attempt([], name, () => readCached(path.join(this.home, 'snapshot', name), String));
      if (hint === undefined || hint.trim() === truth) continue;
      this.notes.push(
        t(
          'The hint {0} is stale: it says {1}, and the folder says {2}.',
          name,
          JSON.stringify(hint.slice(0, 20)),
          truth ?? '-',
        ),
      );
    }
  }
}

function readSnapshot(file: string): PaimonSnapshot {
  return readCached(file, (bytes) => {
    const json = parseJson(bytes) as SnapshotJson;
    if (
      typeof json.id !== 'bigint' ||
      typeof json.commitKind !== 'string' ||
      typeof json.baseManifestList !== 'string' ||
      typeof json.deltaManifestList !== 'string'
    ) {
      throw new Error(t('It lacks a field that every snapshot has.'));
    }
    const [totalRecords, deltaRecords] = [json.totalRecordCount ?? undefined, json.deltaRecordCount ?? undefined];
    const { id, commitKind: kind, timeMillis, schemaId } = json;
    return {
      id: String(id),
      kind,
      timeMillis: Number(timeMillis),
      schemaId: String(schemaId),
      totalRecords,
      deltaRecords,
      file,
      json,
    };
  });
}
