/*
# From Kafka to Iceberg, queried with Trino

Stream clicks from Kafka into an Iceberg table, and query, rewind and compact it with Trino.

No Docker is needed. The comments that start with `lakelab:` start a real Kafka broker (43 MB to fetch, once) and later a
real Trino (555 MB), and `${kafka}` stands for the broker's address. The Services view shows both.

Flink and Trino must agree on which metadata file is a table's current one. That is a catalog's job. `LocalCatalog` is
Iceberg's JDBC catalog on a SQLite file in the warehouse, where Lakelab's Trino looks for it.
*/

-- lakelab: service kafka
SET 'execution.runtime-mode' = 'batch';
CREATE CATALOG iceberg WITH (
  'type' = 'iceberg',
  'catalog-impl' = 'lakelab.iceberg.LocalCatalog',
  'warehouse' = '${warehouse}/iceberg',
  'cache-enabled' = 'false'
);
CREATE DATABASE IF NOT EXISTS iceberg.`default`;
DROP TABLE IF EXISTS iceberg.`default`.user_clicks;
DROP TABLE IF EXISTS iceberg.`default`.user_clicks_summary;
DROP TABLE IF EXISTS iceberg.`default`.user_clicks_by_day;
CREATE TABLE iceberg.`default`.user_clicks (
  user_id STRING,
  item_id STRING,
  category STRING,
  click_time TIMESTAMP(3),
  metadata ROW<ip STRING, user_agent STRING>
) WITH ('format-version' = '2', 'flink.max-continuous-empty-commits' = '100000');
CREATE TABLE iceberg.`default`.user_clicks_summary (
  window_start TIMESTAMP(3),
  window_end TIMESTAMP(3),
  user_id STRING,
  click_count BIGINT
) WITH ('flink.max-continuous-empty-commits' = '100000');

/*
## Clicks into Kafka

A Kafka table can be written as well as read. These six clicks go into the topic as JSON. The watermark says that a click
may arrive up to 5 seconds late.
*/

CREATE TEMPORARY TABLE kafka_source (
  user_id STRING,
  item_id STRING,
  category STRING,
  click_time TIMESTAMP(3),
  metadata ROW<ip STRING, user_agent STRING>,
  WATERMARK FOR click_time AS click_time - INTERVAL '5' SECOND
) WITH (
  'connector' = 'kafka',
  'topic' = 'user_events',
  'properties.bootstrap.servers' = '${kafka}',
  'properties.group.id' = 'flink-group',
  'format' = 'json',
  'scan.startup.mode' = 'earliest-offset'
);
-- lakelab: empty topic user_events
INSERT INTO kafka_source VALUES
  ('ann', 'i1', 'books', TIMESTAMP '2024-01-01 10:00:05', ROW('10.0.0.1', 'Firefox')),
  ('bob', 'i2', 'games', TIMESTAMP '2024-01-01 10:00:40', ROW('10.0.0.2', 'Safari')),
  ('ann', 'i3', 'books', TIMESTAMP '2024-01-01 10:01:10', ROW('10.0.0.1', 'Firefox')),
  ('cai', 'i1', 'books', TIMESTAMP '2024-01-01 10:02:30', ROW('10.0.0.3', 'Chrome')),
  ('ann', 'i4', 'music', TIMESTAMP '2024-01-01 10:03:15', ROW('10.0.0.1', 'Firefox')),
  ('bob', 'i2', 'games', TIMESTAMP '2024-01-01 10:04:50', ROW('10.0.0.2', 'Safari'));

/*
Look into the topic. The `raw` format shows each message as it is stored, and `scan.bounded.mode` ends the read at the last
one. Clicking a topic in the Services view does the same.
*/

CREATE TEMPORARY TABLE messages (`offset` BIGINT METADATA VIRTUAL, message STRING) WITH (
  'connector' = 'kafka',
  'topic' = 'user_events',
  'properties.bootstrap.servers' = '${kafka}',
  'format' = 'raw',
  'scan.startup.mode' = 'earliest-offset',
  'scan.bounded.mode' = 'latest-offset'
);
SELECT * FROM messages;

/*
## Two streaming jobs

One copies every click, and one counts each user's clicks in windows of 5 minutes. Both run on after this cell. Iceberg
commits only when a checkpoint completes, so the interval is how fresh the table is, and how small its files are.
Paimon does the same, as [the tour of a checkpoint](tour:checkpoint-commit) shows.
*/

SET 'execution.runtime-mode' = 'streaming';
SET 'execution.checkpointing.interval' = '1 s';
SET 'pipeline.name' = 'clicks';
INSERT INTO iceberg.`default`.user_clicks
SELECT user_id, item_id, category, click_time, metadata FROM kafka_source;
SET 'pipeline.name' = 'summary';
INSERT INTO iceberg.`default`.user_clicks_summary
SELECT window_start, window_end, user_id, COUNT(*)
FROM TABLE(TUMBLE(TABLE kafka_source, DESCRIPTOR(click_time), INTERVAL '5' MINUTES))
GROUP BY window_start, window_end, user_id;
RESET 'pipeline.name';

/*
`wait` repeats a query until it gives TRUE, and `keep` names a value for later: here the snapshot with the six clicks.

The summary has 0 rows. Its window ends at 10:05, and closes only when a click from after 10:05:05 moves the watermark
past that.
*/

SET 'execution.runtime-mode' = 'batch';
-- lakelab: wait
SELECT COUNT(*) = 6 AS has_arrived FROM iceberg.`default`.user_clicks;
-- lakelab: keep six_clicks
SELECT snapshot_id FROM iceberg.`default`.user_clicks$snapshots ORDER BY committed_at DESC LIMIT 1;
SELECT COUNT(*) AS summary_rows FROM iceberg.`default`.user_clicks_summary;

/*
## A generator

This job makes 100 clicks a second, with the present time. Remove `number-of-rows` to have it run on, and watch records a
second, back pressure and checkpoints in the Jobs view. The next cell expects exactly 300.
*/

SET 'execution.runtime-mode' = 'streaming';
CREATE TEMPORARY TABLE dice (visitor INT, item INT) WITH (
  'connector' = 'datagen',
  'rows-per-second' = '100',
  'number-of-rows' = '300',
  'fields.visitor.min' = '1',
  'fields.visitor.max' = '5',
  'fields.item.min' = '1',
  'fields.item.max' = '20'
);
INSERT INTO kafka_source
SELECT 'visitor' || CAST(visitor AS STRING), 'i' || CAST(item AS STRING), 'generated', LOCALTIMESTAMP,
  ROW('10.0.1.1', 'curl')
FROM dice;

/*
The new clicks close the old window: Ann has 3 clicks in it, Bob 2 and Cai 1.
*/

SET 'execution.runtime-mode' = 'batch';
-- lakelab: wait
SELECT COUNT(*) = 306 AS has_arrived FROM iceberg.`default`.user_clicks;
-- lakelab: wait
SELECT COUNT(*) >= 3 AS has_closed FROM iceberg.`default`.user_clicks_summary;
SELECT * FROM iceberg.`default`.user_clicks_summary WHERE YEAR(window_start) = 2024 ORDER BY user_id;

/*
Stop both jobs. Their checkpoints are kept, so **Resume** in the Jobs view goes on from the next unread message. Running
an INSERT again would instead read the topic from its start, and double the rows.
*/

STOP JOB 'clicks';
STOP JOB 'summary';

/*
## Trino

`on trino` sends the next statement to Trino, which reads the same files. Trino needs JDK 24 or newer and does not run on
Windows. Where it cannot run, Lakelab says why, and runs the Flink form under `otherwise`.
*/

-- lakelab: on trino
SELECT category, COUNT(*) AS clicks FROM iceberg.default.user_clicks GROUP BY category ORDER BY category;
-- lakelab: otherwise
SELECT category, COUNT(*) AS clicks FROM iceberg.`default`.user_clicks GROUP BY category ORDER BY category;

/*
Each checkpoint that had clicks made a snapshot. Their added records come to 306.
*/

-- lakelab: on trino
SELECT snapshot_id, committed_at, element_at(summary, 'added-records') AS added
FROM iceberg.default."user_clicks$snapshots" ORDER BY committed_at;
-- lakelab: otherwise
SELECT snapshot_id, committed_at, summary['added-records'] AS added
FROM iceberg.`default`.user_clicks$snapshots ORDER BY committed_at;

/*
Travel back to the snapshot that you kept, and the table has its first 6 clicks. `FOR TIMESTAMP AS OF` does the same with
a `committed_at`.
*/

-- lakelab: on trino
SELECT user_id, item_id, metadata FROM iceberg.default.user_clicks FOR VERSION AS OF ${six_clicks} ORDER BY click_time;
-- lakelab: otherwise
SELECT user_id, item_id, metadata FROM iceberg.`default`.user_clicks /*+ OPTIONS('snapshot-id' = '${six_clicks}') */
ORDER BY click_time;

/*
## Small files

Each of those snapshots also added a file of a few kilobytes. The table's page in the Tables view shows their sizes.
*/

-- lakelab: on trino
SELECT COUNT(*) AS files, SUM(record_count) AS records FROM iceberg.default."user_clicks$files";
-- lakelab: otherwise
SELECT COUNT(*) AS files, SUM(record_count) AS records FROM iceberg.`default`.user_clicks$files;

/*
`optimize` rewrites them as 1 file with the same 306 records, and is safe beside a running job. Flink's SQL can only
overwrite the table with itself, which is not.
*/

-- lakelab: on trino
ALTER TABLE iceberg.default.user_clicks EXECUTE optimize;
-- lakelab: on trino
SELECT COUNT(*) AS files, SUM(record_count) AS records FROM iceberg.default."user_clicks$files";
-- lakelab: otherwise
INSERT OVERWRITE iceberg.`default`.user_clicks /*+ OPTIONS('write-parallelism' = '1') */
SELECT * FROM iceberg.`default`.user_clicks;
-- lakelab: otherwise
SELECT COUNT(*) AS files, SUM(record_count) AS records FROM iceberg.`default`.user_clicks$files;

/*
## A partition for each day

Iceberg can partition by a function of a column, so that a filter on `click_time` skips other days' files. Flink can write
such a table but cannot create one, and needs a DATE column instead. The first partition has the 6 clicks of 2024.
*/

-- lakelab: on trino
CREATE TABLE iceberg.default.user_clicks_by_day WITH (partitioning = ARRAY['day(click_time)'])
AS SELECT * FROM iceberg.default.user_clicks;
-- lakelab: on trino
SELECT partition, record_count FROM iceberg.default."user_clicks_by_day$partitions" ORDER BY 1;
-- lakelab: otherwise
CREATE TABLE iceberg.`default`.user_clicks_by_day (user_id STRING, click_time TIMESTAMP(3), click_day DATE)
PARTITIONED BY (click_day);
-- lakelab: otherwise
INSERT INTO iceberg.`default`.user_clicks_by_day
SELECT user_id, click_time, CAST(click_time AS DATE) FROM iceberg.`default`.user_clicks;
-- lakelab: otherwise
SELECT `partition`, record_count FROM iceberg.`default`.user_clicks_by_day$partitions ORDER BY `partition`.click_day;

/*
## If you follow an older tutorial

| You may read | What happens today | Write instead |
| --- | --- | --- |
| `'catalog-type' = 'hadoop'` | Trino cannot use that catalog | A JDBC, REST or Hive catalog |
| `iceberg.default.t`, in Flink | `default` is a reserved word | Put it in backticks |
| `'write.upsert.enabled' = 'true'`, with no key | The INSERT fails | Leave it out, or add a primary key |
| `'scan.startup.mode' = 'latest-offset'` | Earlier clicks are skipped | `earliest-offset` |
| No checkpoint interval | The job runs, and commits nothing | Set one. Lakelab's default is 2 s |
| `FOR SYSTEM_TIME AS OF` | It fails in both engines | `FOR VERSION AS OF` in Trino, a hint in Flink |
| A target file size, to merge small files | Nothing is merged | `EXECUTE optimize` |
| `PARTITIONED BY (days(click_time))` | That is Spark's syntax | `partitioning = ARRAY['day(click_time)']` in Trino |

## Check yourself

The broker dies between two checkpoints, after the job has read 50 more clicks. How often are they in the table, once you
resume the job?

<details><summary>Answer</summary>

Once. Their file was never committed, because no checkpoint completed. The last checkpoint holds the Kafka offsets that
belong to the last commit, and the job reads on from there.

</details>

Next: [A CSV file and the Table API](lesson:csv-table-api)
*/
