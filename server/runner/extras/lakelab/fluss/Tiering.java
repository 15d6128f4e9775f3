package lakelab.fluss;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.fluss.config.Configuration;
import org.apache.fluss.flink.tiering.LakeTieringJobBuilder;

import java.util.Map;

/** Submits Fluss's own tiering job, as its fluss-flink-tiering jar does on a cluster. */
public final class Tiering {
    private Tiering() {}

    /** The job's name, Fluss's address and Paimon's warehouse. */
    public static void main(String[] args) throws Exception {
        Map<String, String> flink =
                Map.of("pipeline.name", args[0], "parallelism.default", "1");
        Map<String, String> fluss =
                Map.of("bootstrap.servers", args[1], "tiering.poll.table.interval", "500 ms");
        Map<String, String> paimon = Map.of("metastore", "filesystem", "warehouse", args[2]);
        LakeTieringJobBuilder.newBuilder(
                        StreamExecutionEnvironment.getExecutionEnvironment(
                                org.apache.flink.configuration.Configuration.fromMap(flink)),
                        Configuration.fromMap(fluss),
                        Configuration.fromMap(paimon),
                        new Configuration(),
                        "paimon")
                .build();
    }
}
