import { expect } from 'vitest';

// What the text of each lesson says that its queries give and its errors are, in the lesson's order.

const rows = (...wanted) => ({ rows: wanted });
/** Rows of a stream, each after its kind. */
const changes = (...wanted) => ({ changes: wanted });
const error = (text) => ({ error: expect.stringContaining(text) });
const like = (pattern) => expect.stringMatching(pattern);

const LONG_MAX = '9223372036854775807';
const GOOD_PRICES = rows('cocoa, 25', 'coffee, 32', 'tea, 20');
const REPLACED_PRICE = ['+I, tea, 20', '-U, tea, 20', '+U, tea, 22'];
const FROM_THE_START = `/*+ OPTIONS('scan.snapshot-id' = '1') */`;

const cellsOf = (outcome) => outcome.rows.map((row) => row.split(', '));
const marked = (count) => rows(like(`^DELETION_VECTORS, \\[\\(data-[\\w.-]+, \\d+, \\d+, ${count}\\)\\]$`));

/**
 * `outcomes` may depend on the stack. `also` checks what compares them with each other. `afterwards` pairs SQL, to run
 * once the lesson has ended, with the outcomes that its closing answer or an aside promises.
 */
export const CLAIMS = {
  'first-table': {
    outcomes: () => [
      rows(
        '1, 101, 99.90, CREATED, 2026-09-24',
        '2, 102, 15.00, CREATED, 2026-09-24',
        '3, 103, 250.00, CREATED, 2026-09-24',
        '4, 101, 8.80, CREATED, 2026-09-25',
        '5, 104, 66.60, CREATED, 2026-09-25',
      ),
      rows('1, PAID', '2, CREATED', '3, CREATED', '4, CREATED', '5, CREATED'),
      rows(`1, APPEND, ${LONG_MAX}, 5, 5`, `2, APPEND, ${LONG_MAX}, 1, 6`),
    ],
  },

  'four-errors': {
    outcomes: ({ paimon }) => [
      error(paimon.startsWith('1.') ? 'hadoop.hdfs.HdfsConfiguration' : 'org.apache.hadoop.conf.Configuration'),
      error('org.apache.log4j.Level'),
      error('org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase'),
      { error: like(/^(NoClassDefFoundError|ClassNotFoundException): \S+BulkFormat\$RecordIterator/) },
      rows('3, no connector'),
    ],
  },

  'table-files': {
    outcomes: () => [
      rows(
        'dt=2026-09-24/bucket-0/data-UUID-0.parquet',
        'dt=2026-09-25/bucket-0/data-UUID-0.parquet',
        'manifest/manifest-UUID-0',
        'manifest/manifest-list-UUID-0',
        'manifest/manifest-list-UUID-1',
        'schema/schema-0',
        'snapshot/EARLIEST',
        'snapshot/LATEST',
        'snapshot/snapshot-1',
      ),
      rows(like(/^1, 0, (manifest-list-\S+, ){2}3$/), like(/^2, 0, (manifest-list-\S+, ){2}4$/)),
      rows(like(/^manifest-\S+, 2, 0$/), like(/^manifest-\S+, 1, 0$/)),
      rows(
        '{2026-09-24}, 0, parquet, 2, [1], [2]',
        '{2026-09-25}, 0, parquet, 1, [3], [3]',
        '{2026-09-25}, 0, parquet, 1, [4], [4]',
      ),
      rows(like(/^manifest-\S+, 2$/)),
    ],
    also([, snapshots, manifests, , firstManifests]) {
      expect(new Set(cellsOf(snapshots).flatMap((cells) => cells.slice(2, 4))).size).toBe(4);
      expect(cellsOf(firstManifests)[0][0]).toBe(cellsOf(manifests)[0][0]);
    },
  },

  'updates-and-deletes': {
    outcomes: () => [
      rows('1, bolt, 9', '3, washer, 30'),
      rows('0, 3, [1], [3], 0, 2', '0, 1, [1], [1], 3, 3', '0, 1, [2], [2], 4, 4'),
      rows('+U, 1, bolt, 9', '-D, 2, nut, 20'),
      rows('1, bolt, 9', '2, nut, 7', '3, washer, 30'),
      rows('1, APPEND, 3, 3', '2, APPEND, 1, 4', '3, APPEND, 1, 5', '4, APPEND, 1, 6'),
    ],
  },

  compaction: {
    outcomes: () => [
      rows('0, 3, [1], [3]', '0, 1, [1], [1]', '0, 1, [2], [2]'),
      rows('5, 2, [1], [3]'),
      rows('1, APPEND, 3, 3', '2, APPEND, 1, 4', '3, APPEND, 1, 5', '4, COMPACT, -3, 2'),
      rows('1, 8', '3, 30'),
      rows('1, 9', '3, 30'),
      rows('5, APPEND', '6, APPEND', '7, COMPACT'),
    ],
    afterwards: [`SELECT * FROM stock ${FROM_THE_START} ORDER BY id`, [rows('1, 10', '2, 20', '3, 30')]],
  },

  'time-travel': {
    outcomes: () => [
      rows('cocoa, 0', 'coffee, 0', 'tea, 0'),
      rows('coffee, 30', 'tea, 20'),
      rows('cocoa, 25', 'coffee, 32'),
      rows('good, 2, 4'),
      GOOD_PRICES,
      GOOD_PRICES,
      rows('1', '2'),
    ],
    afterwards: [
      `UPDATE prices SET price = 0;
       INSERT OVERWRITE prices SELECT * FROM prices /*+ OPTIONS('scan.tag-name' = 'good') */;
       SELECT * FROM prices ORDER BY item;
       SELECT snapshot_id FROM prices$snapshots ORDER BY snapshot_id;`,
      [GOOD_PRICES, rows('1', '2', '3', '4')],
    ],
  },

  expiry: {
    outcomes: () => [
      rows('1'),
      rows('3'),
      rows('2'),
      rows('3, COMPACT'),
      rows('2'),
      error('snapshotId 2 is out of available snapshotId range [3, 3]'),
      rows('tea, 20'),
      rows('1'),
      rows('4, APPEND'),
      rows('coffee, 30', 'tea, 22'),
    ],
  },

  'streaming-reads': {
    outcomes: () => [
      changes('+I, tea, 22'),
      rows('+I, tea, 20', '+I, tea, 22'),
      changes(...REPLACED_PRICE),
      rows('+I, tea, 20', '+I, tea, 21', '+I, tea, 22'),
      rows(...REPLACED_PRICE),
      rows('1, APPEND, 0', '2, COMPACT, 1', '3, APPEND, 0', '4, COMPACT, 2'),
    ],
    afterwards: [
      `SELECT * FROM with_input;
       SET 'execution.runtime-mode' = 'streaming';
       EXPLAIN SELECT * FROM plain;
       EXPLAIN SELECT * FROM with_input;
       EXPLAIN SELECT * FROM with_lookup;
       -- lakelab: take 3
       SELECT SUM(price) FROM plain ${FROM_THE_START};
       -- lakelab: take 3
       SELECT SUM(price) FROM with_lookup ${FROM_THE_START};
       -- lakelab: take 5
       SELECT SUM(price) FROM with_input ${FROM_THE_START};`,
      [
        rows('tea, 22'),
        rows(expect.stringContaining('ChangelogNormalize')),
        rows(expect.not.stringContaining('ChangelogNormalize')),
        rows(expect.not.stringContaining('ChangelogNormalize')),
        changes('+I, 20', '-D, 20', '+I, 22'),
        changes('+I, 20', '-D, 20', '+I, 22'),
        changes('+I, 20', '-U, 20', '+U, 41', '-U, 41', '+U, 63'),
      ],
    ],
  },

  'merge-engines': {
    outcomes: () => [
      rows('1, SHIPPED, 3'),
      rows('1, Mei, Hangzhou'),
      rows('tea, 9, 22'),
      rows('1, {item=tea, sold=5, top_price=22}', '1, {item=tea, sold=4, top_price=21}'),
      rows('1, /home', '2, /search'),
    ],
    afterwards: [
      `EXECUTE STATEMENT SET BEGIN
         INSERT INTO latest VALUES (1, 'PAID', 2);
         INSERT INTO profiles VALUES (1, CAST(NULL AS STRING), 'Hangzhou');
         INSERT INTO sales VALUES ('tea', 4, 21);
         INSERT INTO first_visits VALUES (1, '/cart'), (2, '/search');
       END;
       SELECT * FROM latest;
       SELECT * FROM profiles;
       SELECT * FROM sales;
       SELECT * FROM first_visits ORDER BY id;`,
      [rows('1, SHIPPED, 3'), rows('1, Mei, Hangzhou'), rows('tea, 13, 22'), rows('1, /home', '2, /search')],
    ],
  },

  'bucket-modes': {
    outcomes: () => [
      rows('0, 5, [1], [6]', '1, 1, [3], [3]'),
      error('new bucket num 3, but the previous bucket num is 2'),
      rows('0, 2', '1, 2', '2, 2'),
      rows('0, HASH, 2', '1, HASH, 2', '2, HASH, 2'),
      rows('0, 2, [1], [2]', '0, 1, [1], [1]', '1, 2, [3], [4]', '2, 2, [5], [6]', '3, 1, [7], [7]'),
      rows('1, click', '1, click'),
      rows('0, 2'),
    ],
  },

  'deletion-vectors': {
    outcomes: () => [
      rows('5, 1000'),
      rows('4, 1', '5, 1000'),
      marked(1),
      rows('6, 100', '7, 50', '9, 100'),
      marked(2),
      rows('1, APPEND', '2, COMPACT', '3, APPEND', '4, COMPACT', '5, APPEND', '6, COMPACT'),
      rows('5, 999'),
      rows('DELETION_VECTORS, []'),
    ],
    afterwards: [
      `SELECT balance FROM accounts /*+ OPTIONS('scan.snapshot-id' = '3') */ WHERE id = 7;
       SELECT balance FROM accounts /*+ OPTIONS('scan.snapshot-id' = '4') */ WHERE id = 7;`,
      [rows('100'), rows('50')],
    ],
  },

  'schema-evolution': {
    outcomes: () => [
      rows('1, Mei, 10, NULL', '2, Omar, 20, Cairo'),
      rows('1, Mei, 10, NULL', '2, Omar, 20, Cairo', '3, Ana, 5000000000, Lima'),
      rows('1, Mei, 10, NULL', '2, Omar, 20, NULL', '3, Ana, 5000000000, NULL'),
      rows(
        '0, 1, name, NULL, NULL',
        '1, 1, name, 3, city',
        '2, 1, nickname, 3, city',
        '3, 1, nickname, 3, city',
        '4, 1, nickname, NULL, NULL',
        '5, 1, nickname, 4, city',
      ),
      rows('[1], 0', '[2], 1', '[3], 3'),
      rows('1, 0', '2, 1', '3, 3'),
      error('Cannot update primary key'),
    ],
    afterwards: [
      `CREATE TEMPORARY TABLE disk (content STRING)
       WITH ('connector' = 'filesystem', 'path' = '\${warehouse}/default.db/users/bucket-0', 'format' = 'raw');
       SELECT MAX(INSTR(content, 'Cairo')) > 0, MAX(INSTR(content, 'Lima')) > 0 FROM disk;`,
      [rows('TRUE, TRUE')],
    ],
  },

  'concurrent-commits': {
    outcomes: () => [
      rows('TRUE'),
      { rows: expect.any(Array) },
      rows('2, TRUE'),
      rows('north, 5, odd', 'shared, 6, even', 'south, 6, even'),
      rows('5, 3'),
    ],
    also([, history], events) {
      // Each INSERT has left its job running.
      expect(events.filter(({ type }) => type === 'job')).toHaveLength(2);
      const lastOfJob = new Map();
      for (const [, job, identifier] of cellsOf(history)) {
        expect(BigInt(identifier)).toBeGreaterThan(lastOfJob.get(job) ?? 0n);
        lastOfJob.set(job, BigInt(identifier));
      }
      expect(lastOfJob.size).toBe(2);
    },
  },
};
