-- A first Paimon table. It lives in .lakelab/warehouse, in your workspace or working folder.
CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');
USE CATALOG paimon;

CREATE TABLE IF NOT EXISTS greetings (id BIGINT PRIMARY KEY NOT ENFORCED, message STRING);

-- A row replaces any earlier one with its key, so this script can run twice.
INSERT INTO greetings VALUES (1, 'Hello, Paimon'), (2, '你好，Paimon');
SELECT * FROM greetings;

-- Each INSERT has committed one snapshot.
SELECT snapshot_id, commit_kind, total_record_count FROM greetings$snapshots;
