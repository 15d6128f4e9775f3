/*
# Bucket modes

Compare three ways of dividing rows among buckets: by a hash, by an index and not at all.

A bucket is one LSM tree, and within a job it has one writer. So buckets set how far the work can be spread, and all the
records of a key must reach the same bucket to be merged. [The write tour](tour:write) follows a row there.

This lesson writes the keys 1 to 6, with a parallelism of 1 so that they are placed the same way each time.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
SET 'parallelism.default' = '1';
CREATE TEMPORARY VIEW IF NOT EXISTS six AS SELECT * FROM (VALUES (1), (2), (3), (4), (5), (6)) AS v (id);

/*
## Fixed buckets

With a positive `bucket`, a row's bucket comes from the hash of its key, modulo that number. Any writer can work it out,
and nothing has to be stored. So few keys do not spread evenly: bucket 0 has five, and bucket 1 has only key 3.
*/

DROP TABLE IF EXISTS fixed;
CREATE TABLE fixed (id INT PRIMARY KEY NOT ENFORCED, note STRING) WITH ('bucket' = '2');
INSERT INTO fixed SELECT id, 'new' FROM six;
SELECT bucket, record_count, min_key, max_key FROM fixed$files ORDER BY bucket;

/*
The drawback is that the number is hard to change. `ALTER TABLE` changes the option but moves no rows, so a key could now
hash to a bucket that its older records are not in. Paimon refuses the write.
*/

ALTER TABLE fixed SET ('bucket' = '3');
-- lakelab: expect error bucket num
INSERT INTO fixed VALUES (1, 'changed');

/*
To rescale, rewrite the data. After `INSERT OVERWRITE`, there are three buckets with two rows each.
*/

INSERT OVERWRITE fixed SELECT * FROM fixed;
SELECT bucket, record_count FROM fixed$files ORDER BY bucket;

/*
## Dynamic buckets

A primary-key table with no `bucket` option has `-1`, the dynamic mode. New keys fill a bucket up to a target, two
million rows by default and 2 here, and then open another. Six keys make three buckets.

A key's bucket now depends on when it first came, so Paimon has to remember it. Each bucket has a `HASH` index file, with
the hashes of its two keys.
*/

DROP TABLE IF EXISTS growing;
CREATE TABLE growing (id INT PRIMARY KEY NOT ENFORCED, note STRING)
WITH ('dynamic-bucket.target-row-num' = '2');
INSERT INTO growing SELECT id, 'new' FROM six;
SELECT bucket, index_type, row_count FROM growing$table_indexes ORDER BY bucket;

/*
A writer loads that index to place its rows. Key 1 is known, and goes back to bucket 0, as a second file there. Key 7 is
new and finds every bucket full, so it opens bucket 3. The table grows with no rescaling, at the cost of memory for the
index.
*/

INSERT INTO growing VALUES (1, 'changed'), (7, 'new');
SELECT bucket, record_count, min_key, max_key FROM growing$files ORDER BY bucket, min_sequence_number;

/*
## No key

A table with no primary key is an **append table**. Nothing is merged, so both copies of the row are kept. By default it
does not divide its rows at all: any writer takes any row, and the files all go into `bucket-0`.
*/

DROP TABLE IF EXISTS events;
CREATE TABLE events (id INT, note STRING);
INSERT INTO events VALUES (1, 'click'), (1, 'click');
SELECT * FROM events;
SELECT bucket, record_count FROM events$files;

/*
## Check yourself

Why must two jobs not write to the same partition of a table with dynamic buckets at the same time?

<details><summary>Answer</summary>

Each job assigns buckets from its own copy of the index. Both could meet the same new key and put it into different
buckets. Records are merged only within a bucket, so the table would have that key twice. With fixed buckets, both
compute the same answer.

</details>

Next: [Deletion vectors](lesson:deletion-vectors)
*/
