import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

import java.io.File;

/** Prints the schema and the rows of people.csv, or of the file that is its argument. */
public class ReadCsv {
    public static void main(String[] args) throws Exception {
        String file = new File(args.length > 0 ? args[0] : "people.csv").getAbsolutePath();

        StreamExecutionEnvironment streams = StreamExecutionEnvironment.getExecutionEnvironment();
        // With more, the rows come in any order, each after the number of its subtask.
        streams.setParallelism(1);
        StreamTableEnvironment tables = StreamTableEnvironment.create(streams);

        Schema columns = Schema.newBuilder().column("id", DataTypes.INT()).column("name", DataTypes.STRING()).build();
        tables.createTemporaryTable("people", TableDescriptor.forConnector("filesystem")
                .option("path", file)
                .format("csv")
                .schema(columns)
                .build());

        Table people = tables.from("people");
        people.printSchema();
        tables.toDataStream(people).print();
        streams.execute("Read people");
    }
}
