package lakelab.sql;

import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.ProcedureNotExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.procedures.Procedure;

import java.util.Map;

/** Takes the place of a real catalog, which would make folders or call a server as it opens. */
final class StandInCatalog extends GenericInMemoryCatalog {
    private final boolean isPaimon;

    StandInCatalog(String name, Map<?, ?> options) {
        super(name, defaultDatabase(options));
        isPaimon = "paimon".equals(options.get("type"));
    }

    private static String defaultDatabase(Map<?, ?> options) {
        Object chosen = options.get("default-database");
        return chosen != null
                ? chosen.toString()
                : "fluss".equals(options.get("type")) ? "fluss" : "default";
    }

    /** We are not told of a database that has no tables. */
    @Override
    public boolean databaseExists(String name) {
        return true;
    }

    @Override
    public CatalogBaseTable getTable(ObjectPath path, long timestamp)
            throws TableNotExistException {
        return getTable(path);
    }

    @Override
    public Procedure getProcedure(ObjectPath path) throws ProcedureNotExistException {
        Procedure found = isPaimon ? Vocabulary.paimonProcedures().get(path.getObjectName()) : null;
        if (found == null) {
            throw new ProcedureNotExistException(getName(), path);
        }
        return found;
    }

    /** Flink 1 would look for a store for a table without a connector. */
    public boolean supportsManagedTable() {
        return false;
    }
}
