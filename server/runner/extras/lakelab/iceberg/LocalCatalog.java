package lakelab.iceberg;

import org.apache.iceberg.jdbc.JdbcCatalog;

import java.io.File;
import java.util.HashMap;
import java.util.Map;

/** Iceberg's JDBC catalog on a SQLite file in its warehouse, which Trino can share. */
public final class LocalCatalog extends JdbcCatalog {
    /** The name is part of each table's key. Under another, the same file would look empty. */
    private static final String NAME = "iceberg";

    @Override
    public void initialize(String nameInFlink, Map<String, String> given) {
        File folder = LocalFileIO.fileAt(given.getOrDefault("warehouse", ""));
        folder.mkdirs();
        Map<String, String> properties = new HashMap<>(given);
        properties.put("uri", "jdbc:sqlite:" + new File(folder, "catalog.db"));
        properties.put("jdbc.journal_mode", "WAL");
        properties.put("jdbc.busy_timeout", "30000");
        properties.put("jdbc.schema-version", "V1");
        properties.put("io-impl", LocalFileIO.class.getName());
        // The check for its tables leaves a read open. That connection would see no later commit,
        // and its next write would fail with SQLITE_BUSY_SNAPSHOT.
        try (JdbcCatalog creating = new JdbcCatalog()) {
            creating.initialize(NAME, properties);
        }
        properties.put("jdbc.init-catalog-tables", "false");
        super.initialize(NAME, properties);
    }
}
