package demo;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;

import java.io.File;

/**
 * Runs statements on plain embedded Flink, and names each step before it takes it. Its arguments
 * are key=value settings.
 */
public class Steps {
    // They are written into the source, because the doctor reads a module's code.
    private static final String[] STATEMENTS = {};

    public static void main(String[] args) {
        try {
            run(args);
        } catch (Throwable failure) {
            failure.printStackTrace();
            // A cluster that failed while starting would keep the JVM alive.
            System.exit(1);
        }
        System.exit(0);
    }

    private static void run(String[] args) throws Exception {
        System.out.println("Step: TableEnvironment.create");
        Configuration settings = new Configuration();
        boolean onlyPlans = String.join("", STATEMENTS).contains("EXPLAIN");
        settings.setString("execution.runtime-mode", onlyPlans ? "streaming" : "batch");
        for (String setting : args) {
            settings.setString(setting.split("=")[0], setting.split("=")[1]);
        }
        TableEnvironment tables =
                TableEnvironment.create(
                        EnvironmentSettings.newInstance().withConfiguration(settings).build());
        String warehouse = "file:" + new File("warehouse").getAbsoluteFile().toURI().getPath();
        for (String sql : STATEMENTS) {
            System.out.println("Step: " + sql);
            TableResult result = tables.executeSql(sql.replace("WAREHOUSE", warehouse));
            result.await();
            result.print();
        }
    }
}
