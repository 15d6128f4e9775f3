/*
# Merge engines

Choose what happens when two records have the same key: keep the last, combine their columns, add them up or keep the first.

A table's `merge-engine` is a function from the records of one key, in order, to one row. Paimon calls it wherever such
records meet: in the writer's buffer, in [a compaction](tour:compaction) and in [a read](tour:read).
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;

/*
## deduplicate

The default keeps the last record. Usually that is the last to be written, but events can arrive late. With
`sequence.field`, a column gives the order instead. Here version 2 arrives after version 3, and the order stays `SHIPPED`.
*/

DROP TABLE IF EXISTS latest;
CREATE TABLE latest (id INT PRIMARY KEY NOT ENFORCED, status STRING, version INT)
WITH ('bucket' = '1', 'sequence.field' = 'version');
INSERT INTO latest VALUES (1, 'SHIPPED', 3);
INSERT INTO latest VALUES (1, 'PAID', 2);
SELECT * FROM latest;

/*
## partial-update

For each column, this engine keeps the last value that is not NULL. One write knows the name and another the city, and
the row has both: Mei, Hangzhou. Several sources can fill in one wide table this way, without a join.

The price is that writing NULL no longer clears a column. A sequence group, `fields.COLUMN.sequence-group`, allows that
again, by giving some columns a version of their own.
*/

DROP TABLE IF EXISTS profiles;
CREATE TABLE profiles (id INT PRIMARY KEY NOT ENFORCED, name STRING, city STRING)
WITH ('bucket' = '1', 'merge-engine' = 'partial-update');
INSERT INTO profiles VALUES (1, 'Mei', CAST(NULL AS STRING));
INSERT INTO profiles VALUES (1, CAST(NULL AS STRING), 'Hangzhou');
SELECT * FROM profiles;

/*
## aggregation

Each column has a function of its own. Three sales of tea become one row, with 9 sold, the sum of 2, 3 and 4, and a top
price of 22.
*/

DROP TABLE IF EXISTS sales;
CREATE TABLE sales (item STRING PRIMARY KEY NOT ENFORCED, sold INT, top_price INT) WITH (
  'bucket' = '1',
  'merge-engine' = 'aggregation',
  'fields.sold.aggregate-function' = 'sum',
  'fields.top_price.aggregate-function' = 'max'
);
INSERT INTO sales VALUES ('tea', 2, 22), ('tea', 3, 20);
INSERT INTO sales VALUES ('tea', 4, 21);
SELECT * FROM sales;

/*
That 9 is stored nowhere. There are two files with one record each, so their statistics show their values. The first has
5, because the writer merged the two rows of the first `INSERT`, and the second has 4. The query did the rest.
*/

SELECT record_count, min_value_stats FROM sales$files ORDER BY min_sequence_number;

/*
## first-row

This engine keeps the first record of a key and ignores the others. Visitor 1 stays at `/home`, and visitor 2 is new, at
`/search`. Since a row never changes, the table's changelog has only inserts, which makes it a way to rid a stream of
duplicates.
*/

DROP TABLE IF EXISTS first_visits;
CREATE TABLE first_visits (id INT PRIMARY KEY NOT ENFORCED, page STRING)
WITH ('bucket' = '1', 'merge-engine' = 'first-row', 'changelog-producer' = 'lookup');
INSERT INTO first_visits VALUES (1, '/home');
INSERT INTO first_visits VALUES (1, '/cart'), (2, '/search');
SELECT * FROM first_visits ORDER BY id;

/*
## Check yourself

You run the last `INSERT` of each table a second time, by mistake. Which table's rows change?

<details><summary>Answer</summary>

Only those of `sales`, where `sold` goes from 9 to 13. The same record twice makes no difference to the last value, the
first value or a maximum, but it does to a sum.

</details>

Next: [Bucket modes](lesson:bucket-modes)
*/
