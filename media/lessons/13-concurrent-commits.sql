/*
# Concurrent commits

Run two jobs that write to one table at once, and see how their commits fall into a single history.

Paimon's commits are **optimistic**. A job writes its files without asking anyone, reads the latest snapshot, N, and tries
to create the file for snapshot N + 1. Only one job can succeed. The other reads the new snapshot, checks that its own
changes still apply, and tries N + 2. [The commit tour](tour:commit) steps through that loop.

Three options make this table safe for two writers. Fixed buckets give a key the same bucket in both. `write-only` keeps
them from compacting. And `sequence.field` orders a key's records by `tick`, since two jobs' sequence numbers cannot be
compared.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS readings;
CREATE TABLE readings (sensor STRING PRIMARY KEY NOT ENFORCED, tick INT, writer STRING)
WITH ('bucket' = '1', 'write-only' = 'true', 'sequence.field' = 'tick');
CREATE TEMPORARY TABLE IF NOT EXISTS ticks (n INT) WITH (
  'connector' = 'datagen', 'rows-per-second' = '1',
  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '3'
);

/*
Start two streaming jobs, which run side by side for a few seconds. One writes the ticks 1, 3 and 5, and the other 2, 4
and 6, each to a sensor of its own and to a shared one. They [commit at checkpoints](tour:checkpoint-commit), and `wait`
repeats the last query until both have committed their last tick.
*/

SET 'execution.runtime-mode' = 'streaming';
SET 'execution.checkpointing.interval' = '200 ms';
INSERT INTO readings SELECT sensor, 2 * n - 1, 'odd' FROM ticks, UNNEST(ARRAY['north', 'shared']) AS s (sensor);
INSERT INTO readings SELECT sensor, 2 * n, 'even' FROM ticks, UNNEST(ARRAY['south', 'shared']) AS s (sensor);
SET 'execution.runtime-mode' = 'batch';
-- lakelab: wait
SELECT COUNT(*) = 2 AS finished FROM readings WHERE sensor <> 'shared' AND tick >= 5;

/*
Here is the history. Each job has a random `commit_user`, and its `commit_identifier` rises with its checkpoints. After a
failure, that pair tells a job which of its commits have been made already.

How many snapshots there are, and how the jobs take turns, differs from run to run. Some snapshots may add no record.
*/

SELECT snapshot_id, LEFT(commit_user, 8) AS job, commit_identifier, delta_record_count
FROM readings$snapshots ORDER BY snapshot_id;

/*
This much always holds: 2 jobs have committed, and the snapshots are numbered from 1 without a gap.
*/

SELECT COUNT(DISTINCT commit_user) AS jobs, COUNT(*) = MAX(snapshot_id) AS no_gaps FROM readings$snapshots;

/*
Neither job has overwritten the other's commits: `north` has reached 5, and `south` 6. Both wrote to `shared`, and that is
no conflict, since each only added files. The read merges them, and tick 6 wins, whichever job committed last.
*/

SELECT * FROM readings ORDER BY sensor;

/*
Something still has to compact a `write-only` table. Leave that to one separate job, like this one, which merges the
files of both writers into one with 3 records.

The race for a snapshot's number relies on a rename that is atomic and fails if its target exists. HDFS has that. On an
object store such as S3, use a catalog that provides a lock or makes the commits itself.
*/

CALL sys.compact(`table` => 'default.readings');
SELECT level, record_count FROM readings$files;

/*
## Check yourself

Without `write-only`, both jobs might compact the same files. What happens to the one that commits second?

<details><summary>Answer</summary>

Its commit removes files that are no longer in the table, which no retry can mend. It fails with "File deletion conflicts
detected", and a streaming job then has to restart and load the current files. The table stays correct, but the jobs can
go on making each other fail.

</details>

To watch these ideas in the source, begin with [the path from SQL to a job](tour:sql-to-job).
Next: [Fluss, tiered into Paimon](lesson:fluss-tiering)
*/
