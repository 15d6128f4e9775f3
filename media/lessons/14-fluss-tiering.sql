/*
# Fluss, tiered into Paimon

Write to a Fluss table, watch its rows reach Paimon, and read the two as one table.

Fluss stores a table's newest rows for reads within milliseconds. A Flink job, the *tiering service*, copies them into
Paimon, where history is cheap to keep and to scan. The comment below starts real Fluss (ZooKeeper, a coordinator and a
tablet server) and that job. The first time, Maven fetches about 250 MB for them. The Services view shows Fluss and its
log, and the Jobs view shows the job.

The lesson runs on Flink 1.20 and Paimon 1.3. Lakelab refuses to tier into Paimon 2.0, where this Fluss commits
snapshots without their data files.
*/

-- lakelab: service fluss tiering
SET 'execution.runtime-mode' = 'batch';
CREATE CATALOG fluss_catalog WITH ('type' = 'fluss', 'bootstrap.servers' = '${fluss}');
CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}/fluss');
USE CATALOG fluss_catalog;

/*
`table.datalake.enabled` makes Fluss create a Paimon table of the same name. Dropping the Fluss table leaves that one, so
a fresh start drops both. `table.datalake.freshness` says how far the lake may fall behind; it is 3 minutes by default.
*/

DROP TABLE IF EXISTS orders;
DROP TABLE IF EXISTS paimon.fluss.orders;
CREATE TABLE orders (
  shop_id BIGINT,
  user_id BIGINT,
  num_orders INT,
  total_amount INT,
  PRIMARY KEY (shop_id, user_id) NOT ENFORCED
) WITH ('bucket.num' = '2', 'table.datalake.enabled' = 'true', 'table.datalake.freshness' = '2s');
INSERT INTO orders VALUES (1234, 1234, 1, 1), (12345, 12345, 2, 2), (123456, 123456, 3, 3);

/*
## The lake's side

`orders$lake` reads Paimon alone. `wait` repeats a query until it gives TRUE. It counts rows and not snapshots, because a
round of tiering can begin in the middle of an INSERT.

Each row has three more columns: its bucket, its offset in that bucket's log, and when Fluss received it.
*/

-- lakelab: wait 180 s
SELECT COUNT(*) = 3 AS is_tiered FROM orders$lake;
SELECT * FROM orders$lake ORDER BY shop_id;

/*
Paimon's system tables are there too. The commits are ordinary ones, of kind `APPEND`, by the user `__fluss_lake_tiering`.
*/

SELECT snapshot_id, commit_user, commit_kind, total_record_count FROM orders$lake$snapshots;

/*
## When Fluss is ahead

Pause the tiering by allowing an hour's delay. (Do not cancel its job for that: the table can stay assigned to a cancelled
job for two minutes.) Then add one order, and change another.
*/

ALTER TABLE orders SET ('table.datalake.freshness' = '1h');
INSERT INTO orders VALUES (7, 7, 4, 4), (1234, 1234, 9, 9);

/*
The lake still has 3 rows, and shop 1234 still has 1 order.
*/

SELECT shop_id, num_orders, total_amount FROM orders$lake ORDER BY shop_id;

/*
The table itself has 4 rows, and shop 1234 has 9 orders. This is the *union read*: Flink takes Paimon's last snapshot,
reads Fluss's log from the offsets that the snapshot covers, and merges the two by key. Before the first snapshot, such a
batch read fails.
*/

SELECT shop_id, num_orders, total_amount FROM orders ORDER BY shop_id;

/*
Let the lake catch up.
*/

ALTER TABLE orders SET ('table.datalake.freshness' = '2s');
-- lakelab: wait 180 s
SELECT SUM(num_orders) = 18 AS has_caught_up FROM orders$lake;

/*
## What tiering wrote

It is a plain Paimon table, which any engine can read without Fluss. Each round has added a data file to each bucket that
had changed, and they hold 5 records for 4 keys: the old row of shop 1234 stays until a compaction. The Tables view shows
them, with the changelog files beside them, and [the tour of a commit](tour:commit) shows how they got there.

To watch a round, choose **Lakelab: Stop Engine**, set a breakpoint in `FileStoreCommitImpl#commit`, and debug a cell that
inserts a row and waits for it.
*/

SELECT COUNT(DISTINCT bucket) AS bucket_count, SUM(record_count) AS records FROM paimon.fluss.`orders$files`;
SELECT shop_id, num_orders FROM paimon.fluss.orders ORDER BY shop_id;

/*
## If you follow an older tutorial

| For Fluss 0.5 | For Fluss 0.9 |
| --- | --- |
| `bin/lakehouse.sh` starts a "compaction service" | The tiering service is a job from `LakeTieringJobBuilder`, or from the `fluss-flink-tiering` jar |
| `paimon.catalog.warehouse` in `server.yaml` | `datalake.format`, and `datalake.paimon.warehouse` |
| Copy two jars from `opt/` into Flink | `fluss-flink`, `fluss-lake-paimon`, `paimon-flink` and Hadoop, which Lakelab adds |
| Packages start with `com.alibaba.fluss` | They start with `org.apache.fluss` |

## Check yourself

The tiering job is down for an hour, and writes go on. Which of `orders` and `orders$lake` gives old answers?

<details><summary>Answer</summary>

Only `orders$lake`. A read of `orders` adds everything in Fluss's log since the last snapshot, so it stays right and only
gets slower.

</details>

Next: [From Kafka to Iceberg, queried with Trino](lesson:kafka-iceberg-trino)
*/
