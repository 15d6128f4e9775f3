/*
# Snapshot expiry

Find out when Paimon really deletes a data file, and what keeps one alive.

Write a price twice, tag the first snapshot, and compact. That makes three snapshots, each of which added one data file.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS prices;
CREATE TABLE prices (item STRING PRIMARY KEY NOT ENFORCED, price INT) WITH ('bucket' = '1');
INSERT INTO prices VALUES ('tea', 20);
INSERT INTO prices VALUES ('tea', 22);
CALL sys.create_tag(`table` => 'default.prices', tag => 'opening', snapshot_id => CAST(1 AS BIGINT));
CALL sys.compact(`table` => 'default.prices');

/*
The latest snapshot uses 1 file, the result of the compaction. But the bucket's folder, which the `filesystem` connector
lists here, has 3. The other two are there for the older snapshots.
*/

CREATE TEMPORARY TABLE IF NOT EXISTS disk (content BYTES, `file.name` STRING METADATA)
WITH ('connector' = 'filesystem', 'path' = '${warehouse}/default.db/prices/bucket-0', 'format' = 'raw');
SELECT COUNT(*) AS live_files FROM prices$files;
SELECT COUNT(DISTINCT `file.name`) AS files_on_disk FROM disk;

/*
**Expiry** removes the oldest snapshots, and with them the files that nothing else uses. Keep just one: the procedure
reports that 2 have expired, and only snapshot 3 is left.

Yet 2 files remain on disk. The compaction replaced two files, and only one of them has been deleted.
[The expiry tour](tour:expiry) shows how Paimon decides.
*/

CALL sys.expire_snapshots(`table` => 'default.prices', retain_max => 1, retain_min => 1);
SELECT snapshot_id, commit_kind FROM prices$snapshots;
SELECT COUNT(DISTINCT `file.name`) AS files_on_disk FROM disk;

/*
The tag is the reason. Snapshot 2 can no longer be read, and the error gives the range that can. Snapshot 1 has expired
too, but its tag still works, and gives the first price, 20. Expiry skips every file that a tag uses.
*/

-- lakelab: expect error out of available snapshotId range
SELECT * FROM prices /*+ OPTIONS('scan.snapshot-id' = '2') */;
SELECT * FROM prices /*+ OPTIONS('scan.tag-name' = 'opening') */;

/*
Delete the tag, and the file that only it used goes with it. Now 1 file is left.
*/

CALL sys.delete_tag(`table` => 'default.prices', tag => 'opening');
SELECT COUNT(DISTINCT `file.name`) AS files_on_disk FROM disk;

/*
You seldom need the procedure, because a writer expires snapshots after it commits. By default it keeps those of the last
hour (`snapshot.time-retained`), and at least 10. Set the limits to 1, and the next `INSERT` leaves only its own snapshot,
number 4.

Both rows are there, tea at 22 as well. Its file came from a snapshot that has expired, but the latest still uses it.
Expiry takes away history, never current rows.
*/

ALTER TABLE prices SET ('snapshot.num-retained.min' = '1', 'snapshot.num-retained.max' = '1');
INSERT INTO prices VALUES ('coffee', 30);
SELECT snapshot_id, commit_kind FROM prices$snapshots;
SELECT * FROM prices ORDER BY item;

/*
## Check yourself

Why not keep just one snapshot in production?

<details><summary>Answer</summary>

Readers take no locks. A long query reads the files of the snapshot that it started from, and fails if they are deleted
under it. A streaming reader that falls behind needs every snapshot that it has not read yet. Keep snapshots for longer
than your slowest reader takes, or give a streaming reader a `consumer-id`, which makes expiry wait for it.

</details>

Next: [Streaming reads and changelog producers](lesson:streaming-reads)
*/
