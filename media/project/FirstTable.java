package lake;

import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

import java.nio.file.Path;

/** Writes two rows to a Paimon table, and reads them back, on a Flink inside this JVM. */
public class FirstTable {
    public static void main(String[] args) throws Exception {
        String folder = Path.of("warehouse").toAbsolutePath().toString().replace('\\', '/');
        String warehouse = "file:///" + folder.replaceFirst("^/", "").replace("'", "''");

        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
        tables.executeSql(
                "CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '" + warehouse + "')");
        tables.executeSql("USE CATALOG paimon");
        tables.executeSql(
                "CREATE TABLE IF NOT EXISTS greetings"
                        + " (id BIGINT PRIMARY KEY NOT ENFORCED, message STRING)");
        tables.executeSql("INSERT INTO greetings VALUES (1, 'Hello'), (2, 'Paimon')").await();
        tables.executeSql("SELECT * FROM greetings").print();
    }
}
