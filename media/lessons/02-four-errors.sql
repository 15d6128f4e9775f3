/*
# Four errors

Take jars off the class path, and meet the four errors that greet most first attempts to run Paimon in a plain Java program.

A Flink installation has a `lib` folder full of jars that Paimon takes for granted. A program that embeds Flink has only
what its `pom.xml` lists. Below, `without` and `with` run the next statement in a new JVM with other jars, which takes
a few seconds each time, and `expect error` says that it must fail. First make a table, with every jar in place.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS t;
CREATE TABLE t (id BIGINT PRIMARY KEY NOT ENFORCED, v STRING);

/*
## 1. No Hadoop

The missing class is `org.apache.hadoop.conf.Configuration`. (On Paimon 1.3 it is `HdfsConfiguration`, and the new JVM
cannot even create the catalog.) The table is in a local folder, but Paimon's own classes refer to Hadoop's, and neither
Paimon nor Flink ships them. Add `hadoop-client-api` with `hadoop-client-runtime`, as Lakelab does, or the older
all-in-one `flink-shaded-hadoop-2-uber`.
*/

-- lakelab: without hadoop-client-api hadoop-client-runtime
-- lakelab: expect error org.apache.hadoop
INSERT INTO t VALUES (1, 'no Hadoop');

/*
## 2. No log4j 1

Choose the all-in-one jar, and the next missing class is `org.apache.log4j.Level`. As a cluster starts, Flink's support
for delegation tokens asks Hadoop who the user is, and this Hadoop 2 code logs through the log4j 1 API. Add
`log4j-1.2-api`, which passes those calls on to log4j 2.

Delegation tokens are on by default in Flink and off in Lakelab, so this cell turns them on for one statement.
*/

SET 'security.delegation.tokens.enabled' = 'true';
-- lakelab: without hadoop-client-api hadoop-client-runtime
-- lakelab: with org.apache.flink:flink-shaded-hadoop-2-uber:2.8.3-10.0
-- lakelab: expect error missing-log4j1-api
INSERT INTO t VALUES (2, 'no log4j');
RESET 'security.delegation.tokens.enabled';

/*
## A write that works

Now take away `flink-connector-files`. The `INSERT` succeeds, so the class path looks complete.
*/

-- lakelab: without flink-connector-files
INSERT INTO t VALUES (3, 'no connector');

/*
## 3. No reader

It is not. With the same jars, a query fails for want of `SingleThreadMultiplexSourceReaderBase`, the Flink class that
Paimon's source reader extends.
*/

-- lakelab: without flink-connector-files
-- lakelab: expect error SingleThreadMultiplexSourceReaderBase
SELECT * FROM t;

/*
## 4. The wrong jar

That class is in the package `org.apache.flink.connector.base`, which suggests adding `flink-connector-base`. Do so, and
the error only changes, to `BulkFormat$RecordIterator`: the type in which Paimon's reader hands over its rows.
*/

-- lakelab: without flink-connector-files
-- lakelab: with org.apache.flink:flink-connector-base:{flink}
-- lakelab: expect error BulkFormat
SELECT * FROM t;

/*
That one is in `flink-connector-files`, which also has a copy of the classes of `flink-connector-base`. So this one jar
cures both errors. With it back, the query works and finds only row 3: the two writes that failed committed nothing.
*/

SELECT * FROM t;

/*
## Check yourself

Why could the program write without `flink-connector-files`, but not read?

<details><summary>Answer</summary>

A JVM loads a class only when it is needed. Paimon's sink is built from Flink's ordinary stream operators, and
`INSERT … VALUES` reads no table. Its source implements Flink's FLIP-27 interface with helper classes from the connector
jars, and only a read loads those. [The streaming read tour](tour:streaming-read) goes through that source.

</details>

Next: [The files of a table](lesson:table-files)
*/
