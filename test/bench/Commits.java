import org.apache.paimon.Snapshot;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.sink.StreamTableCommit;
import org.apache.paimon.table.sink.StreamTableWrite;
import org.apache.paimon.table.sink.StreamWriteBuilder;
import org.apache.paimon.table.source.ScanMode;
import org.apache.paimon.types.DataTypes;

import java.util.Iterator;

/**
 * With a folder and a count, writes a table of that many commits. With only a folder, lists it, as
 * the baseline.
 */
public class Commits {
    public static void main(String[] args) throws Exception {
        Path folder = new Path(args[0]);
        if (args.length > 1) {
            write(folder, Integer.parseInt(args[1]));
        } else {
            list(FileStoreTableFactory.create(LocalFileIO.create(), folder));
        }
        System.exit(0);
    }

    /** Two or three files a commit. */
    static void write(Path folder, int commits) throws Exception {
        Schema schema =
                Schema.newBuilder()
                        .column("id", DataTypes.BIGINT())
                        .column("day", DataTypes.INT())
                        .column("v", DataTypes.STRING())
                        .primaryKey("id", "day")
                        .partitionKeys("day")
                        .option("bucket", "1")
                        .option("write-only", "true")
                        .build();
        new SchemaManager(LocalFileIO.create(), folder).createTable(schema);
        StreamWriteBuilder builder =
                FileStoreTableFactory.create(LocalFileIO.create(), folder).newStreamWriteBuilder();
        StreamTableWrite write = builder.newWrite();
        StreamTableCommit commit = builder.newCommit();
        for (long id = 0; id < commits; id++) {
            for (int day = 0; day < 2 + id % 2; day++) {
                write.write(GenericRow.of(id, day, BinaryString.fromString("value " + id)));
            }
            commit.commit(id, write.prepareCommit(true, id));
        }
    }

    static void list(FileStoreTable table) throws Exception {
        StringBuilder out = new StringBuilder();
        for (Iterator<Snapshot> all = table.snapshotManager().snapshots(); all.hasNext(); ) {
            Snapshot each = all.next();
            out.append(each.id()).append(' ').append(each.commitKind()).append('\n');
        }
        for (ScanMode mode : new ScanMode[] {ScanMode.ALL, ScanMode.DELTA}) {
            for (ManifestEntry each : table.store().newScan().withKind(mode).plan().files()) {
                out.append(each.file().fileName()).append(' ').append(each.level()).append('\n');
            }
        }
        System.out.print(out);
    }
}
