/*
# The files of a table

Follow the chain from a snapshot through its manifests to the data files, as every reader does.

Start with one commit of three orders, over two days. `'bucket' = '1'` gives each partition a single **bucket**, the unit
that one writer owns.
*/

CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;
DROP TABLE IF EXISTS orders;
CREATE TABLE orders (order_id BIGINT, status STRING, dt STRING, PRIMARY KEY (order_id, dt) NOT ENFORCED)
PARTITIONED BY (dt) WITH ('bucket' = '1');
INSERT INTO orders VALUES
  (1, 'CREATED', '2026-09-24'), (2, 'CREATED', '2026-09-24'), (3, 'CREATED', '2026-09-25');

/*
Flink's `filesystem` connector can list the table's folder. The query prints `UUID` for the random part of a name.
There are nine files:

- `schema/schema-0` is JSON: the columns, keys and options.
- `dt=…/bucket-0/data-…` hold the rows, in one Parquet file for each day.
- `manifest/manifest-…` is a **manifest**, an Avro file with an entry for each data file that was added or removed.
- `manifest/manifest-list-…` are two **manifest lists**, which name manifests.
- `snapshot/snapshot-1` is JSON, and names those two lists.
- `snapshot/EARLIEST` and `LATEST` each hold a snapshot's number. They are hints, which save listing the folder.

In the editor, the **Tables** view lists this lesson's warehouse.
*/

CREATE TEMPORARY TABLE IF NOT EXISTS disk (content BYTES, `file.path` STRING METADATA)
WITH ('connector' = 'filesystem', 'path' = '${warehouse}/default.db/orders', 'format' = 'raw');
SELECT REGEXP_REPLACE(name, '[0-9a-f]{8}-[0-9a-f-]{27}', 'UUID') AS name
FROM (SELECT DISTINCT REGEXP_EXTRACT(`file.path`, '.*/orders/(.*)', 1) AS name FROM disk)
ORDER BY name;

/*
Commit a fourth order. Each of the two snapshots names two lists of its own. The **delta** list has the manifests that
this commit wrote, and the **base** list has those that came before. A batch query needs both; a streaming reader that
wants only what is new needs just the delta.
*/

INSERT INTO orders VALUES (4, 'CREATED', '2026-09-25');
SELECT snapshot_id, schema_id, base_manifest_list, delta_manifest_list, total_record_count
FROM orders$snapshots ORDER BY snapshot_id;

/*
Between them, the lists of snapshot 2 name two manifests. The first commit's added two data files, and the second's
added one. Neither removed any.
*/

SELECT file_name, num_added_files, num_deleted_files
FROM orders$manifests ORDER BY num_added_files DESC;

/*
Replay those entries, and you have the table's three live files. Order 4 went into a new file, although its partition
had one already.

An entry also records its file's partition, bucket, number of records, range of keys and range of each column. So a
query for order 3 can rule out the other two files without opening them, as [the read tour](tour:read) shows. The keys
leave out `dt`, which is the same throughout a partition.
*/

SELECT `partition`, bucket, file_format, record_count, min_key, max_key
FROM orders$files ORDER BY min_key;

/*
Ask for the manifests of snapshot 1, and you get one, with the same name as the first of the two above. Snapshots share
manifests and data files, so a commit need not copy the table. [The commit tour](tour:commit) shows these files being
written, the snapshot last.
*/

SELECT file_name, num_added_files FROM orders$manifests /*+ OPTIONS('scan.snapshot-id' = '1') */;

/*
## Check yourself

A job writes a data file into `bucket-0` and crashes before it commits. What do queries see?

<details><summary>Answer</summary>

Nothing new. A reader does not list a bucket's folder: it reads the files that a snapshot's manifests name. The stray
file is an orphan, which only takes up space until the procedure `sys.remove_orphan_files` deletes it.

</details>

Next: [Updates, deletes and the LSM tree](lesson:updates-and-deletes)
*/
