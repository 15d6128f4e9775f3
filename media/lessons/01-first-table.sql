/*
# Your first table

Create a Paimon table, write five orders to it, change one, and see the commits that this made.

Paimon has no server. A table is a folder of files, and Paimon is the library that reads and writes them, here from
inside Flink. A **catalog** tells Flink where those folders are: its **warehouse**. Each lesson has a warehouse of its
own, and `${warehouse}` stands for its path. Run the cells from top to bottom.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;

/*
The table has one **partition**, a subfolder, for each value of `dt`. Its primary key includes `dt`, so all the versions
of a row are in one partition. `NOT ENFORCED` says that Flink does not check the key; you will see below what Paimon
does with it.

Creating the table writes one file, its schema. The `DROP` lets you run the lesson again from the top.
*/

DROP TABLE IF EXISTS orders;
CREATE TABLE orders (
  order_id BIGINT,
  user_id BIGINT,
  amount DECIMAL(10, 2),
  status STRING,
  dt STRING,
  PRIMARY KEY (order_id, dt) NOT ENFORCED
) PARTITIONED BY (dt);

/*
An `INSERT` is a Flink job. Its writers put the rows into new data files, and then one **commit** publishes all of those
files as a **snapshot**. Until then no reader sees any of them. [The write tour](tour:write) stops at each step of this
in Paimon's source.
*/

INSERT INTO orders VALUES
  (1, 101, 99.90, 'CREATED', '2026-09-24'),
  (2, 102, 15.00, 'CREATED', '2026-09-24'),
  (3, 103, 250.00, 'CREATED', '2026-09-24'),
  (4, 101, 8.80, 'CREATED', '2026-09-25'),
  (5, 104, 66.60, 'CREATED', '2026-09-25');

/*
A query is a job too. It finds the latest snapshot and reads the files that belong to it: five orders, over two days.
*/

SELECT * FROM orders ORDER BY order_id;

/*
Now write order 1 again, with another status. There is no duplicate-key error, and there are still five orders: the new
row has replaced the old one, and order 1 is `PAID`.
*/

INSERT INTO orders VALUES (1, 101, 99.90, 'PAID', '2026-09-24');
SELECT order_id, status FROM orders ORDER BY order_id;

/*
Add `$snapshots` to a table's name to query its history. There are two snapshots, one for each `INSERT`, which added 5
records and then 1.

A streaming job commits at each checkpoint, and `commit_identifier` is then the checkpoint's number. A batch job commits
once, when its input ends, and uses 9223372036854775807, Java's `Long.MAX_VALUE`.
[The checkpoint tour](tour:checkpoint-commit) shows where that comes from.
*/

SELECT snapshot_id, commit_kind, commit_identifier, delta_record_count, total_record_count
FROM orders$snapshots ORDER BY snapshot_id;

/*
## Check yourself

The table has five orders. Why is the last `total_record_count` 6?

<details><summary>Answer</summary>

It counts the records in data files, and Paimon never changes a file that it has written. The first version of order 1
is still in the first file, and the second is in a new one. A query merges the two by key and keeps the newer.

</details>

Next: [Four errors](lesson:four-errors)
*/
