import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { formatDatum } from '../../server/tables/datum';
import { fileFinder } from '../../server/tables/disk';
import { openTable } from '../../server/tables/open';
import { decodeFile } from '../../server/tables/views/decodeFile';
import { keyVersions } from '../../server/tables/views/keyVersions';
import { deletionVectors } from '../../server/tables/views/paimonFiles';
import { sharedLab } from '../support/lab';
import { IS_FULL_RUN, ON_STACK, STACKS } from '../support/matrix';
import { CATALOG } from '../support/scripts';
import { EVERY_TYPE, workload } from '../support/workloads';

const KEY = 'PRIMARY KEY (id, dt) NOT ENFORCED';
/** In Parquet these have no statistics. */
const NESTED = ['ar', 'ma', 'ro'];
const FEW = ['i', '文字'];
const compact = (name) => `CALL sys.compact(\`table\` => 'default.${name}')`;
const options = (text, partitioned = '') => `${partitioned && 'PARTITIONED BY (dt) '}WITH (${text})`;

const TABLES = [
  {
    name: 'keyed',
    columns: EVERY_TYPE,
    keys: KEY,
    clauses: options(
      "'bucket' = '2', 'num-sorted-run.compaction-trigger' = '3', 'changelog-producer' = 'input'",
      'partitioned',
    ),
    between: ['DELETE FROM keyed WHERE id < 9', compact('keyed'), 'ALTER TABLE keyed ADD later BIGINT'],
  },
  {
    name: 'dynamic_',
    columns: FEW,
    keys: KEY,
    clauses: options("'dynamic-bucket.target-row-num' = '4', 'manifest.merge-min-count' = '3'"),
    between: ['ALTER TABLE dynamic_ MODIFY i BIGINT', "UPDATE dynamic_ SET `文字` = 'new' WHERE id > 15"],
  },
  ...['false', 'true'].map((is64) => ({
    name: `vectors_${is64}`,
    columns: FEW,
    keys: KEY,
    clauses: options(
      `'bucket' = '1', 'deletion-vectors.enabled' = 'true', 'deletion-vectors.bitmap64' = '${is64}', 'num-sorted-run.compaction-trigger' = '20', 'compaction.size-ratio' = '0', 'compaction.max-size-amplification-percent' = '100000'`,
    ),
    between: [`DELETE FROM vectors_${is64} WHERE MOD(id, 3) = 0`],
  })),
  {
    name: 'log',
    columns: EVERY_TYPE,
    clauses: options("'manifest.compression' = 'snappy'", 'partitioned'),
    between: [compact('log'), "INSERT OVERWRITE log SELECT * FROM log WHERE dt = 'mon' AND id > 10"],
  },
  {
    name: 'avro',
    columns: EVERY_TYPE.filter((name) => name !== 'ts9'),
    clauses: options("'file.format' = 'avro', 'manifest.compression' = 'deflate'"),
  },
];

/** As Paimon's `$files` prints a value. */
function printed(datum, type) {
  if (datum === null) return 'null';
  if (type.root === 'BYTES') return expect.stringMatching(/^\[B@/);
  if (/^(DATE|TIME)$/.test(type.root)) return String(datum);
  return formatDatum(datum, type).replace(type.root.startsWith('TIMESTAMP') ? /Z$|(?<=\d) (?=\d)/g : /$^/, (found) =>
    found === ' ' ? 'T' : '',
  );
}

const pairsIn = (text) =>
  Object.fromEntries(
    text
      .slice(1, -1)
      .split(', ')
      .map((pair) => pair.split('=')),
  );

function asEngineRow(file) {
  const { keys, sequences, statistics } = file.details();
  const byName = (valueOf) => Object.fromEntries(statistics.map((each) => [each.field.name, valueOf(each)]));
  const keyText = (end) =>
    keys ? `[${keys[end].map((datum, at) => printed(datum, keys.fields[at].type)).join(', ')}]` : null;
  return {
    facts: [
      file.name,
      file.partition.replace('dt=', ''),
      file.bucket,
      file.level,
      file.rows,
      file.bytes,
      ...sequences,
    ].map(String),
    keys: [keyText('min'), keyText('max')],
    statistics: [
      byName(({ nulls }) => String(nulls)),
      byName(({ min, field }) => printed(min, field.type)),
      byName(({ max, field }) => printed(max, field.type)),
    ],
  };
}

describe.each(STACKS)(ON_STACK, (stack) => {
  const { sql, rows, workspace } = sharedLab({ stack });
  const folderOf = (name) => path.join(workspace, '.lakelab', 'warehouse', 'default.db', name);
  beforeAll(() => sql(`${CATALOG}SET 'table.local-time-zone' = 'UTC'; SET 'parallelism.default' = '1';`));

  describe.each(TABLES)('$name', (design) => {
    const { name, keys } = design;
    let table;
    beforeAll(async () => {
      await sql(await workload({ ...design, count: IS_FULL_RUN ? 12 : 5, seed: 2026 }));
      table = openTable({ folder: folderOf(name) });
    });

    test("every snapshot has the files, levels, partitions and statistics of Paimon's system tables", async () => {
      const snapshots = await rows(
        `SELECT snapshot_id, commit_kind, total_record_count FROM ${name}$snapshots ORDER BY 1`,
      );
      expect(table.snapshots.map(({ id, kind, totalRecords }) => [id, kind, String(totalRecords)])).toEqual(snapshots);
      for (const snapshot of table.snapshots) {
        const theirs =
          await rows(`SELECT REGEXP_EXTRACT(file_path, '[^/]+$', 0), REGEXP_REPLACE(COALESCE(\`partition\`, ''), '[{}\\[\\]]', ''),
          bucket, level, record_count, file_size_in_bytes, min_sequence_number, max_sequence_number, min_key, max_key,
          null_value_counts, min_value_stats, max_value_stats FROM ${name}$files /*+ OPTIONS('scan.snapshot-id' = '${snapshot.id}') */`);
        const { files, problems } = table.contentsOf(snapshot);
        const ours = files.map(asEngineRow);
        expect(problems).toEqual([]);
        expect(ours.map(({ facts, keys }) => [...facts, ...keys]).sort()).toEqual(
          theirs.map((row) => row.slice(0, 10)).sort(),
        );
        for (const { facts, statistics } of ours) {
          // Paimon adds the columns that came later.
          expect(
            theirs
              .find(([file]) => file === facts[0])
              .slice(10)
              .map(pairsIn),
          ).toMatchObject(statistics);
          expect(Object.keys(statistics[0])).toEqual(
            expect.arrayContaining(['id', 'dt', ...design.columns.filter((each) => !NESTED.includes(each))]),
          );
        }
      }
    });

    test('the raw rows give what a query gives', async () => {
      const ours = [];
      if (keys) {
        for (const key of [...Array(31).keys()].flatMap((id) => [
          [`${id}`, 'mon'],
          [`${id}`, '周/二'],
        ])) {
          const { rows: versions } = await keyVersions(table, table.current, key);
          ours.push(...versions.filter(([verdict]) => verdict === 'wins').map((row) => row.slice(3, -2)));
        }
      } else {
        const find = fileFinder(table.folder);
        for (const file of table.contentsOf(table.current).files)
          ours.push(...(await decodeFile(find(file.name))).rows);
      }
      const inUtc = ours.map((row) =>
        row.map(
          (cell) =>
            cell
              ?.replace(/(?<=\d)Z$|(?<=^[\d:]{8})\.000$/, '')
              .replace(/^(true|false)$/, (word) => word.toUpperCase()) ?? null,
        ),
      );
      expect(inUtc.sort()).toEqual((await rows(`SELECT * FROM ${name}`)).sort());
    });
  });

  test.each(['false', 'true'])(
    'deletion vectors of every kind of container are decoded (64 bits: %s)',
    async (is64) => {
      const deleted =
        'id < 9000 OR (id BETWEEN 70000 AND 100000 AND MOD(id, 3) = 0) OR (id > 140000 AND MOD(id, 1000) = 7)';
      await sql(`CREATE TABLE big_${is64} (id INT PRIMARY KEY NOT ENFORCED) WITH ('bucket' = '1', 'deletion-vectors.enabled' = 'true', 'deletion-vectors.bitmap64' = '${is64}');
      CREATE TEMPORARY TABLE ids_${is64} (id INT) WITH ('connector' = 'datagen', 'number-of-rows' = '300000', 'rows-per-second' = '100000000', 'fields.id.kind' = 'sequence', 'fields.id.start' = '0', 'fields.id.end' = '299999');
      INSERT INTO big_${is64} SELECT * FROM ids_${is64}; DELETE FROM big_${is64} WHERE ${deleted};`);
      const table = openTable({ folder: folderOf(`big_${is64}`) });
      const [runs] = deletionVectors(table, table.contentsOf(table.current).index, []).values();
      const positions = runs.flatMap(([first, last]) =>
        Array.from({ length: last - first + 1 }, (_, at) => first + at),
      );
      const isDeleted = (id) =>
        id < 9000 || (id >= 70_000 && id <= 100_000 && id % 3 === 0) || (id > 140_000 && id % 1000 === 7);
      expect(positions.join()).toBe([...Array(300_000).keys()].filter(isDeleted).join());
    },
  );
});
