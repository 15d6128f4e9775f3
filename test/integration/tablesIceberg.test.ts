import { cpSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { beforeAll, describe, expect, test } from 'vitest';
import { formatDatum } from '../../server/tables/datum';
import { openTable } from '../../server/tables/open';
import { queryOf } from '../../server/tables/queries';
import { decodeFile } from '../../server/tables/views/decodeFile';
import { expectDamageNamed } from '../support/damage';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { workload } from '../support/workloads';

const CATALOG = `CREATE CATALOG ice WITH ('type' = 'iceberg', 'catalog-type' = 'hadoop', 'warehouse' = '\${warehouse}');`;
const COLUMNS = ['bo', 'i', 'bi', 'fl', 'db', 'de', 'wide', '文字', 'da', 'ts6', 'ar', 'ma', 'ro'];
const WITH_BOUNDS = COLUMNS.slice(0, -3);

const TABLES = [
  {
    name: 'v1',
    clauses: "PARTITIONED BY (dt) WITH ('format-version' = '1')",
    between: ["INSERT OVERWRITE v1 SELECT * FROM v1 WHERE dt = 'mon' AND id > 10"],
  },
  {
    name: 'v2',
    keys: 'PRIMARY KEY (id, dt) NOT ENFORCED',
    clauses: "PARTITIONED BY (dt) WITH ('format-version' = '2', 'write.upsert.enabled' = 'true')",
    between: ['ALTER TABLE v2 ADD later BIGINT'],
  },
];

const lab = sharedLab();
// The catalog in the text is what brings Iceberg's jars.
const rows = (text) => lab.rows(`${CATALOG}\n${text}`);
beforeAll(() => rows('CREATE DATABASE ice.db; USE ice.db;'));

describe.each(TABLES)('$name', (design) => {
  const { name } = design;
  let table;
  beforeAll(async () => {
    await rows(await workload({ ...design, columns: COLUMNS, count: 4, seed: 2026 }));
    const moved = path.join(newFolder(), 'db', name);
    cpSync(path.join(lab.workspace, '.lakelab', 'warehouse', 'db', name), moved, { recursive: true });
    table = openTable({ folder: moved });
  });

  test("moved elsewhere, every snapshot has the files, partitions and statistics of Iceberg's system tables", async () => {
    const snapshots = await rows(`SELECT snapshot_id, operation FROM ${name}$snapshots ORDER BY committed_at`);
    expect(table.snapshots.map(({ id, kind }) => [id, kind])).toEqual(snapshots);
    const metrics = WITH_BOUNDS.flatMap((column) =>
      ['null_value_count', 'lower_bound', 'upper_bound'].map((each) => `f.readable_metrics.\`${column}\`.${each}`),
    );
    for (const snapshot of table.snapshots) {
      const theirs =
        await rows(`SELECT REGEXP_EXTRACT(file_path, '[^/]+$', 0), content, 'dt=' || f.\`partition\`.dt, record_count, file_size_in_bytes, ${metrics.join(', ')}
        FROM ${name}$files /*+ OPTIONS('snapshot-id' = '${snapshot.id}') */ AS f`);
      const { files, added, removed, problems } = table.contentsOf(snapshot);
      const ours = files.map((file) => {
        const bounds = WITH_BOUNDS.flatMap((column) => {
          const {
            nulls = null,
            min = null,
            max = null,
            field,
          } = file.details().statistics.find((each) => each.field.name === column) ?? {};
          const text = (bound) =>
            bound === null
              ? null
              : formatDatum(bound, field.type).replace(/^(true|false)$/, (word) => word.toUpperCase());
          return [nulls?.toString() ?? null, text(min), text(max)];
        });
        const content = ['data', 'position-deletes', 'equality-deletes'].indexOf(file.content);
        return [...[file.name, content, file.partition, file.rows, file.bytes].map(String), ...bounds];
      });
      expect(problems).toEqual([]);
      expect(ours.sort()).toEqual(theirs.sort());
      const { summary } = snapshot.json;
      const count = (...keys) => keys.reduce((sum, key) => sum + Number(summary[key] ?? 0), 0);
      expect([added.length, removed.length]).toEqual([
        count('added-data-files', 'added-delete-files'),
        count('deleted-data-files', 'removed-delete-files'),
      ]);
    }
  });

  test('every file is decoded', async () => {
    for (const file of globSync('**', { cwd: table.folder, absolute: true })) {
      const { writer, problems, rows: decoded } = await decodeFile(file);
      expect([file, problems, decoded.length > 0, writer]).toEqual([
        file,
        [],
        true,
        expect.stringContaining('iceberg'),
      ]);
    }
  });

  test('any file, cut or changed anywhere, is decoded or named', () =>
    expectDamageNamed(globSync('**', { cwd: table.folder, absolute: true }).sort(), 200));

  test('the query at its first snapshot gives the rows of that time', async () => {
    const [first] = table.snapshots;
    const folder = path.join(lab.workspace, '.lakelab', 'warehouse', 'db', name);
    expect(await lab.rows(queryOf({ format: 'iceberg', folder }, first), { session: name })).toHaveLength(
      Number(first.totalRecords),
    );
  });
});
