/*
# Streaming reads and changelog producers

Read a table as a stream of changes, and compare three ways of recording those changes.

A sum that is kept up to date needs two things when a price changes: the old row to take away, `-U`, and the new one to
add, `+U`. A table's `changelog-producer` decides what Paimon stores for such readers. These three tables differ only in
that; the first has the default, `none`. All have their readers look for new snapshots every 100 ms, not every 10 s.
*/

SET 'execution.runtime-mode' = 'batch';
CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS plain;
DROP TABLE IF EXISTS with_input;
DROP TABLE IF EXISTS with_lookup;
CREATE TABLE plain (item STRING PRIMARY KEY NOT ENFORCED, price INT)
WITH ('bucket' = '1', 'continuous.discovery-interval' = '100 ms');
CREATE TABLE with_input (item STRING PRIMARY KEY NOT ENFORCED, price INT)
WITH ('bucket' = '1', 'continuous.discovery-interval' = '100 ms', 'changelog-producer' = 'input');
CREATE TABLE with_lookup (item STRING PRIMARY KEY NOT ENFORCED, price INT)
WITH ('bucket' = '1', 'continuous.discovery-interval' = '100 ms', 'changelog-producer' = 'lookup');

/*
Give each the same history. Tea costs 20 in the first commit, and is written twice in the second, at 21 and then 22.
*/

EXECUTE STATEMENT SET BEGIN
  INSERT INTO plain VALUES ('tea', 20);
  INSERT INTO with_input VALUES ('tea', 20);
  INSERT INTO with_lookup VALUES ('tea', 20);
END;
EXECUTE STATEMENT SET BEGIN
  INSERT INTO plain VALUES ('tea', 21), ('tea', 22);
  INSERT INTO with_input VALUES ('tea', 21), ('tea', 22);
  INSERT INTO with_lookup VALUES ('tea', 21), ('tea', 22);
END;

/*
In streaming mode, a query first reads the table as it is now, and then waits for new snapshots. So this one gives a
single change, `+I` with the price 22. It would wait for ever, but `take` stops it after that many changes.
[The streaming read tour](tour:streaming-read) shows how it finds new snapshots.
*/

SET 'execution.runtime-mode' = 'streaming';
-- lakelab: take 1
SELECT * FROM plain;

/*
## none

Now replay the history from snapshot 1. `$audit_log` shows what Paimon hands to Flink, in its `rowkind` column.

With no producer, Paimon reads the data files that each commit added: `+I` 20 and `+I` 22. The writer merged 21 away, and
nothing says that 22 replaces 20.
*/

-- lakelab: take 2
SELECT * FROM plain$audit_log /*+ OPTIONS('scan.snapshot-id' = '1') */;

/*
Query the table itself, and you get `+I` 20, `-U` 20 and `+U` 22. (In the editor, choose **Changelog** to see each
change.) The old row comes from Flink, whose planner adds an operator called `ChangelogNormalize`. It remembers the last
row of every key, so each job that needs the old rows holds a copy of the table in its state.
*/

-- lakelab: take 3
SELECT * FROM plain /*+ OPTIONS('scan.snapshot-id' = '1') */;

/*
## input

This producer also saves the writer's input, unmerged, in changelog files: `+I` 20, `+I` 21 and `+I` 22. Flink trusts
that to be a complete changelog, and does not normalize it. That is right for input from a database's change log. It is
wrong for ours, which never took the old prices back.
*/

-- lakelab: take 3
SELECT * FROM with_input$audit_log /*+ OPTIONS('scan.snapshot-id' = '1') */;

/*
## lookup

Here the writer looks up the old row of each key before it commits, and stores the difference: `+I` 20, `-U` 20 and
`+U` 22. Now Paimon itself gives a complete changelog, and readers need no state to repair it.
*/

-- lakelab: take 3
SELECT * FROM with_lookup$audit_log /*+ OPTIONS('scan.snapshot-id' = '1') */;

/*
The lookup is part of a compaction, which moves the new records out of level 0. So each write has made an `APPEND` and a
`COMPACT` snapshot, and the changelog belongs to the latter: 1 record the first time, and 2 the second.
*/

SET 'execution.runtime-mode' = 'batch';
SELECT snapshot_id, commit_kind, COALESCE(changelog_record_count, 0) AS changelog_records
FROM with_lookup$snapshots ORDER BY snapshot_id;

/*
## Check yourself

A streaming job computes `SUM(price)` from snapshot 1 on. What does it arrive at for each table?

<details><summary>Answer</summary>

22 for `plain` and for `with_lookup`, where `-U` takes the 20 back. For `with_input` it is 63, which is 20 + 21 + 22,
although a batch query of that table finds one row, at 22. Use `input` only when the input has the old rows too.

</details>

Next: [Merge engines](lesson:merge-engines)
*/
