/*
# Schema evolution

Add, rename, widen and drop columns without rewriting a data file.

A table's schemas are numbered files, like its snapshots. `ALTER TABLE` writes the next one and leaves the data alone.
Start with one row, written under schema 0.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS users;
CREATE TABLE users (id INT PRIMARY KEY NOT ENFORCED, name STRING, points INT) WITH ('bucket' = '1');
INSERT INTO users VALUES (1, 'Mei', 10);

/*
Add a column and write a second row. Mei's file has no `city`, so the reader fills in NULL. Omar's has Cairo.
*/

ALTER TABLE users ADD city STRING;
INSERT INTO users VALUES (2, 'Omar', 20, 'Cairo');
SELECT * FROM users ORDER BY id;

/*
Rename one column, and widen another to hold a number that is too large for `INT`. The old files still say `name` and
still hold 32-bit numbers. Yet Mei and Omar appear under `nickname`, and their points are cast as they are read.
*/

ALTER TABLE users RENAME name TO nickname;
ALTER TABLE users MODIFY points BIGINT;
INSERT INTO users VALUES (3, 'Ana', 5000000000, 'Lima');
SELECT * FROM users ORDER BY id;

/*
Now drop `city`, and add a column of the same name and type. Cairo and Lima do not come back: all three cities are NULL.
*/

ALTER TABLE users DROP city;
ALTER TABLE users ADD city STRING;
SELECT * FROM users ORDER BY id;

/*
The reason is that Paimon identifies a column by a **field id**, not by its name. This query picks the second and fourth
columns out of each of the six schemas. `name` became `nickname` and kept the id 1. The first `city` had the id 3, but the
second has 4, because an id is never used again.
*/

SELECT schema_id,
  JSON_VALUE(fields, '$[1].id') AS second_id, JSON_VALUE(fields, '$[1].name') AS second_name,
  JSON_VALUE(fields, '$[3].id') AS fourth_id, JSON_VALUE(fields, '$[3].name') AS fourth_name
FROM users$schemas ORDER BY schema_id;

/*
Each data file's manifest entry records the schema that it was written with: 0, 1 and 3 here. A [reader](tour:read) loads
that schema, and matches its fields to the current ones by id.

There are only three snapshots, one for each `INSERT`. None of the five `ALTER` statements made one.
*/

SELECT min_key, schema_id FROM users$files ORDER BY min_key;
SELECT snapshot_id, schema_id FROM users$snapshots ORDER BY snapshot_id;

/*
Not every change can be made this way. Keys decide how files are sorted and which bucket a row is in, so Paimon refuses
to change the type of a primary-key column, even to a wider one.
*/

-- lakelab: expect error primary key
ALTER TABLE users MODIFY id BIGINT NOT NULL;

/*
## Check yourself

You drop a column because it has personal data in it. Is that data gone?

<details><summary>Answer</summary>

No. Cairo and Lima are still in the data files, for anyone who can open them. They are gone only when those files have
been rewritten, and every snapshot and tag that uses them has [expired](lesson:expiry) or been deleted.

</details>

Next: [Concurrent commits](lesson:concurrent-commits)
*/
