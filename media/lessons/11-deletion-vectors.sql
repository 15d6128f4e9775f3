/*
# Deletion vectors

Let the writer mark the rows that are out of date, so that readers have nothing to merge.

Merge on read makes every query pay for updates. A **deletion vector** is a bitmap of the positions in one data file that
no longer count. With those, a reader can take each file on its own and skip the marked rows.

Write a thousand accounts. The tokens only add bulk, so that Paimon does not find the file small enough to rewrite.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS accounts;
CREATE TABLE accounts (id INT PRIMARY KEY NOT ENFORCED, balance INT, token STRING)
WITH ('bucket' = '1', 'deletion-vectors.enabled' = 'true');
CREATE TEMPORARY TABLE IF NOT EXISTS numbers (id INT) WITH (
  'connector' = 'datagen', 'number-of-rows' = '1000',
  'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '1000'
);
INSERT INTO accounts SELECT id, 100, MD5(CAST(id AS STRING)) FROM numbers;

/*
The file with the 1000 records is at level 5 already. In this mode a writer compacts its new files out of level 0 straight
away, because that is when it looks for older versions of their keys.
*/

SELECT level, record_count FROM accounts$files;

/*
Update account 7. The large file still has 1000 records, and the new version is in a file of its own, at level 4.
*/

UPDATE accounts SET balance = 50 WHERE id = 7;
SELECT level, record_count FROM accounts$files ORDER BY level;

/*
The old version has been marked in an index file of the type `DELETION_VECTORS`. `dv_ranges` has one entry: the name of
the large data file, the offset and length of its bitmap in the index file, and last the number of marked rows, 1.
*/

SELECT index_type, dv_ranges FROM accounts$table_indexes;

/*
Delete account 8, and that number becomes 2. The query finds accounts 6, 7 and 9, with the new balance of 50 for account 7.
It compares no keys between files to get there; [the read tour](tour:read) shows the merge that it is spared.
*/

DELETE FROM accounts WHERE id = 8;
SELECT id, balance FROM accounts WHERE id BETWEEN 6 AND 9 ORDER BY id;
SELECT index_type, dv_ranges FROM accounts$table_indexes;

/*
The writer pays instead. Each of the three statements has made two snapshots: an `APPEND` with the file at level 0, and a
`COMPACT` that moves it up and brings the vectors up to date. By default, batch queries of such a table leave level 0
out, so a change becomes visible with the second.
*/

SELECT snapshot_id, commit_kind FROM accounts$snapshots ORDER BY snapshot_id;

/*
Marked rows take up space until their file is rewritten. After a full [compaction](tour:compaction), one file holds the
999 accounts, and no row is marked any more.
*/

CALL sys.compact(`table` => 'default.accounts');
SELECT level, record_count FROM accounts$files;
SELECT index_type, dv_ranges FROM accounts$table_indexes;

/*
## Check yourself

Take the filter `balance = 100`. Why can Paimon apply it to each file separately here, but not to overlapping files that
it has to merge?

<details><summary>Answer</summary>

The filter would drop the new record of account 7, with its 50, and let the old one through. The merge would then find
nothing newer, and return a row that is out of date. With a deletion vector the old record is skipped in any case, so
filters on any column can be pushed down to the files.

</details>

Next: [Schema evolution](lesson:schema-evolution)
*/
