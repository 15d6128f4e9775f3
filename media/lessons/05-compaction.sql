/*
# Compaction

Merge a bucket's files, first by hand and then automatically, and see what that changes.

Each write leaves more for readers to merge. **Compaction** does that work once and stores the result. Start with three
commits: an insert, an update and a delete.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS stock;
CREATE TABLE stock (id INT PRIMARY KEY NOT ENFORCED, quantity INT) WITH ('bucket' = '1');
INSERT INTO stock VALUES (1, 10), (2, 20), (3, 30);
INSERT INTO stock VALUES (1, 9);
DELETE FROM stock WHERE id = 2;

/*
There are three files at level 0, with 3, 1 and 1 records. Each is a **sorted run**: records in key order, with no key
twice. Every level above 0 is one sorted run too, however many files it has. The more runs, the more a reader must merge.
*/

SELECT level, record_count, min_key, max_key FROM stock$files ORDER BY min_sequence_number;

/*
The `compact` procedure runs a job that merges all the runs. One file is left, with 2 records, at level 5, the highest.
The old version of key 1 has gone, and so has key 2 with its tombstone. [The compaction tour](tour:compaction) follows
such a rewrite.
*/

CALL sys.compact(`table` => 'default.stock');
SELECT level, record_count, min_key, max_key FROM stock$files;

/*
A compaction is a commit like any other. Snapshot 4 is of the kind `COMPACT`: it removed files with 5 records and added
one with 2, so its delta is -3. The old files are only removed from the table, not from the disk, since snapshots 1 to 3
still use them.
*/

SELECT snapshot_id, commit_kind, delta_record_count, total_record_count
FROM stock$snapshots ORDER BY snapshot_id;

/*
Update key 1 again, which puts a new file at level 0. The table gives the new quantity, 8.

The **read-optimized** table, `$ro`, reads only the highest level. It never has to merge, but it is as old as the last
full compaction, and still gives 9.
*/

INSERT INTO stock VALUES (1, 8);
SELECT * FROM stock ORDER BY id;
SELECT * FROM stock$ro ORDER BY id;

/*
Usually the writers compact as they go. From 5 sorted runs on, they look for runs whose sizes make a merge worthwhile,
and with more than 5 they merge some in any case. Lower that trigger to 2, and write a third run. (`num-levels` would
follow the trigger, so it is set to stay as it was.)

Snapshot 5 is the update above. This one `INSERT` has made two more: 6, an `APPEND`, and 7, a `COMPACT`.
*/

ALTER TABLE stock SET ('num-sorted-run.compaction-trigger' = '2', 'num-levels' = '6');
INSERT INTO stock VALUES (3, 29);
SELECT snapshot_id, commit_kind FROM stock$snapshots WHERE snapshot_id > 4 ORDER BY snapshot_id;

/*
## Check yourself

A compaction merges some of the newer runs and leaves the oldest alone. Can it drop the tombstones?

<details><summary>Answer</summary>

No. The oldest run may still have a record of a deleted key, which would come back without its tombstone. Tombstones can
go only when nothing older lies beneath the output, as in the full compaction above.

</details>

Next: [Time travel and tags](lesson:time-travel)
*/
