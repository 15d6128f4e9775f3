-- What an engine runs before its user does, and what the class archive is made from.
-- A run cuts it short, so the likeliest statements come first.
SET 'pipeline.name' = 'Lakelab warm-up';
CREATE CATALOG warm_up WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG warm_up;
CREATE TABLE t (id BIGINT PRIMARY KEY NOT ENFORCED, v STRING);
INSERT INTO t VALUES (1, 'a');
SELECT * FROM t;
INSERT INTO t VALUES (1, 'b'), (2, 'c');
SELECT * FROM t ORDER BY id;

CREATE TABLE IF NOT EXISTS orders (
  id INT, amount DECIMAL(10, 2), placed TIMESTAMP(3), dt STRING, PRIMARY KEY (id, dt) NOT ENFORCED
) PARTITIONED BY (dt) WITH ('bucket' = '2');
INSERT INTO orders VALUES (1, 9.90, TIMESTAMP '2026-01-01 10:00:00', 'a'), (2, 1.50, CAST(NULL AS TIMESTAMP(3)), 'b');
SELECT v, COUNT(*), SUM(amount) FROM orders JOIN t USING (id) WHERE dt <> 'c' GROUP BY v;
SELECT * FROM t$snapshots;
SELECT * FROM orders$files;
UPDATE orders SET amount = 0 WHERE id = 1;
DELETE FROM orders WHERE id = 2;
CALL sys.compact(`table` => 'default.orders');

CREATE TEMPORARY TABLE numbers (n INT, word STRING) WITH ('connector' = 'datagen', 'number-of-rows' = '10');
CREATE TABLE events (n INT, word STRING);
INSERT INTO events SELECT n, UPPER(word) FROM numbers;
SHOW TABLES;
DESCRIBE events;
EXPLAIN SELECT * FROM events;

SET 'execution.runtime-mode' = 'streaming';
SET 'table.dml-sync' = 'true';
INSERT INTO t SELECT n, word FROM numbers;
SELECT MOD(n, 2), COUNT(*) FROM numbers GROUP BY MOD(n, 2);
