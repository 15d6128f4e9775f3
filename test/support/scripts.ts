export const CATALOG = `CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '\${warehouse}');
USE CATALOG paimon;
`;

export const ICEBERG = `CREATE CATALOG lake WITH (
  'type' = 'iceberg', 'catalog-impl' = 'lakelab.iceberg.LocalCatalog', 'warehouse' = '\${warehouse}/iceberg', 'cache-enabled' = 'false');
CREATE DATABASE IF NOT EXISTS lake.db;\n`;

/** The five statements that a learner starts with. */
export const ARTICLE = `${CATALOG}CREATE TABLE t (id BIGINT PRIMARY KEY NOT ENFORCED, v STRING);
INSERT INTO t VALUES (1, 'a');
SELECT * FROM t;
`;

export const STREAMING = "SET 'execution.runtime-mode' = 'streaming';\n";
export const BATCH = "SET 'execution.runtime-mode' = 'batch';\n";

/** A table `ticks` that counts from 1, for hours. */
export const TICKS = `CREATE TEMPORARY TABLE ticks (n BIGINT) WITH (
  'connector' = 'datagen', 'rows-per-second' = '20', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '200000');
`;

/** The same as a Java main. */
export const ARTICLE_MAIN = `import org.apache.flink.table.api.*;

public class Article {
    public static void main(String[] args) throws Exception {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
        String warehouse = new java.io.File("warehouse").getAbsolutePath();
        tables.executeSql("CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '" + warehouse + "')");
        tables.executeSql("USE CATALOG paimon");
        tables.executeSql("CREATE TABLE t (id BIGINT PRIMARY KEY NOT ENFORCED, v STRING)");
        tables.executeSql("INSERT INTO t VALUES (1, 'a')").await(); // @insert
        tables.executeSql("SELECT * FROM t").print();
    }
}
`;
