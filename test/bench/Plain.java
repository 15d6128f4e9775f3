import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The baseline: a script's statements on plain embedded Flink. Its arguments are the script, then
 * key=value settings.
 */
public class Plain {
    public static void main(String[] args) throws Exception {
        Configuration settings = new Configuration();
        for (int i = 1; i < args.length; i++) {
            settings.setString(args[i].split("=")[0], args[i].split("=")[1]);
        }
        TableEnvironment tables =
                TableEnvironment.create(
                        EnvironmentSettings.newInstance()
                                .inBatchMode()
                                .withConfiguration(settings)
                                .build());
        for (String sql : Files.readString(Path.of(args[0])).split(";\n")) {
            long start = System.nanoTime();
            TableResult result = tables.executeSql(sql);
            if (sql.startsWith("SELECT")) {
                result.print();
            } else {
                result.await();
            }
            System.out.println(
                    "{\"type\":\"done\",\"elapsedMs\":"
                            + (System.nanoTime() - start) / 1_000_000
                            + "}");
        }
        System.exit(0);
    }
}
