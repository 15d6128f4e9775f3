/*
# Time travel and tags

Read a table as it used to be, give a version a name, and undo a mistake.

Make three snapshots of a price list. The third is an accident: an `UPDATE` with no `WHERE`.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS prices;
CREATE TABLE prices (item STRING PRIMARY KEY NOT ENFORCED, price INT) WITH ('bucket' = '1');
INSERT INTO prices VALUES ('coffee', 30), ('tea', 20);
INSERT INTO prices VALUES ('coffee', 32), ('cocoa', 25);
UPDATE prices SET price = 0;

/*
All three prices are now 0. But no file was overwritten, and every snapshot describes a whole table, so reading the past
only means starting from another snapshot. In snapshot 1, coffee is 30, tea is 20, and there is no cocoa yet.

An `OPTIONS` hint sets table options for one query. `scan.timestamp-millis` would choose the snapshot by time instead.
[The read tour](tour:read) shows how a snapshot becomes a list of files.
*/

SELECT * FROM prices ORDER BY item;
SELECT * FROM prices /*+ OPTIONS('scan.snapshot-id' = '1') */ ORDER BY item;

/*
You can also read what was written between two snapshots, leaving out the first. Snapshot 2 brought cocoa at 25 and
coffee at 32. Tea is absent, because that commit did not touch it.
*/

SELECT * FROM prices /*+ OPTIONS('incremental-between' = '1,2') */ ORDER BY item;

/*
Snapshots expire, by default after an hour once there are more than ten. A **tag** keeps one for as long as you like. It
is a copy of the snapshot's small JSON file, here `tag/tag-good`; no data is copied. This one stands for snapshot 2, whose
files hold 4 records.
*/

CALL sys.create_tag(`table` => 'default.prices', tag => 'good', snapshot_id => CAST(2 AS BIGINT));
SELECT tag_name, snapshot_id, record_count FROM prices$tags;

/*
Read by the tag's name, and you have the list from before the accident: cocoa 25, coffee 32 and tea 20.
*/

SELECT * FROM prices /*+ OPTIONS('scan.tag-name' = 'good') */ ORDER BY item;

/*
Time travel changes nothing for other readers. A **rollback** does: the table itself has those three prices again, and
only snapshots 1 and 2 are left. Snapshot 3 has been deleted, so you cannot undo the rollback.
*/

CALL sys.rollback_to(`table` => 'default.prices', tag => 'good');
SELECT * FROM prices ORDER BY item;
SELECT snapshot_id FROM prices$snapshots ORDER BY snapshot_id;

/*
## Check yourself

How could you have restored the prices and kept the accident in the table's history?

<details><summary>Answer</summary>

Write the old rows as a new commit: `INSERT OVERWRITE prices` with a `SELECT` from the same table and the hint
`'scan.tag-name' = 'good'`. That adds a snapshot and deletes none, at the cost of writing the data again.

</details>

Next: [Snapshot expiry](lesson:expiry)
*/
