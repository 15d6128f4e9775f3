/*
# Updates, deletes and the LSM tree

See how Paimon changes and deletes rows without changing a file.

Each bucket of a primary-key table is a **log-structured merge tree**, or LSM tree. A writer gathers records in memory,
sorts them by key and writes them as a new file at **level 0**. Start with one such file, of three rows.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS stock;
CREATE TABLE stock (id INT PRIMARY KEY NOT ENFORCED, item STRING, quantity INT) WITH ('bucket' = '1');
INSERT INTO stock VALUES (1, 'bolt', 10), (2, 'nut', 20), (3, 'washer', 30);

/*
Update one row and delete another. The result is what any database would give: 9 bolts, no nuts and 30 washers.
*/

UPDATE stock SET quantity = quantity - 1 WHERE id = 1;
DELETE FROM stock WHERE id = 2;
SELECT * FROM stock ORDER BY id;

/*
On disk, though, both statements have added a file. There are now three at level 0: the first still has its 3 records,
and each new one has 1.

Their key ranges overlap, so Paimon needs to know which record is newer. The writer gives each a rising **sequence
number**: 0 to 2 for the first rows, 3 for the update and 4 for the delete. [The write tour](tour:write) shows this.
*/

SELECT level, record_count, min_key, max_key, min_sequence_number, max_sequence_number
FROM stock$files ORDER BY min_sequence_number;

/*
What is in the new files? `$audit_log` shows each record's kind as a column, and the hint limits it to what was written
after snapshot 1, up to snapshot 3.

The update is `+U`, a whole new row. The delete is `-D`, a **tombstone**: a record which says that its key is gone.
A query walks through the sorted files side by side, takes the newest record of each key, and drops it if it is a
tombstone. This is **merge on read**, and [the read tour](tour:read) steps through it.
*/

SELECT * FROM stock$audit_log /*+ OPTIONS('incremental-between' = '1,3') */ ORDER BY id;

/*
A tombstone hides only what is older than itself. Write key 2 three more times, in one statement, and it is back with
the last quantity, 7.
*/

INSERT INTO stock VALUES (2, 'nut', 5), (2, 'nut', 6), (2, 'nut', 7);
SELECT * FROM stock ORDER BY id;

/*
That commit added 1 record, not 3, because the writer merges the records of a key as it empties its buffer. All four
commits are of the kind `APPEND`, even the delete, and the files now hold 6 records for 3 rows. In the editor, the table
page draws these files as a tree.
*/

SELECT snapshot_id, commit_kind, delta_record_count, total_record_count
FROM stock$snapshots ORDER BY snapshot_id;

/*
## Check yourself

If you delete half of this table's rows by key, does it take more disk space or less?

<details><summary>Answer</summary>

More, at first: the old records stay, and the tombstones are added. The space comes back when compaction has rewritten
the files without them, and the snapshots that use the old files have expired.

</details>

Next: [Compaction](lesson:compaction)
*/
