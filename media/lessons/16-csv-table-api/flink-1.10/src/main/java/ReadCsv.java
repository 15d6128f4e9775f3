import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.java.StreamTableEnvironment;
import org.apache.flink.table.descriptors.Csv;
import org.apache.flink.table.descriptors.FileSystem;
import org.apache.flink.table.descriptors.Schema;
import org.apache.flink.types.Row;

import java.io.File;

/** Prints the schema and the rows of people.csv, or of the file that is its argument. */
public class ReadCsv {
    public static void main(String[] args) throws Exception {
        String file = new File(args.length > 0 ? args[0] : "people.csv").getAbsolutePath();

        StreamExecutionEnvironment streams = StreamExecutionEnvironment.getExecutionEnvironment();
        // With more, the rows come in any order, each after the number of its subtask.
        streams.setParallelism(1);
        StreamTableEnvironment tables = StreamTableEnvironment.create(streams);

        Schema columns = new Schema().field("id", DataTypes.INT()).field("name", DataTypes.STRING());
        tables.connect(new FileSystem().path(file))
                .withFormat(new Csv().quoteCharacter('"'))
                .withSchema(columns)
                .createTemporaryTable("people");

        Table people = tables.from("people");
        people.printSchema();
        tables.toAppendStream(people, Row.class).print();
        streams.execute("Read people");
    }
}
