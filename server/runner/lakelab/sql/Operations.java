package lakelab.sql;

import lakelab.Reflect;

import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.command.ResetOperation;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.table.operations.command.StopJobOperation;

import java.util.Map;
import java.util.regex.Pattern;

/**
 * Sorts parsed statements. It goes by class name where Flink versions differ in which classes they
 * have.
 */
final class Operations {
    private static final Pattern OF_SESSION =
            Pattern.compile(
                    "(Use\\w+|(Load|Unload)Module|AddJar|(Create|Drop)(Catalog|TempSystemFunction)|AlterCatalog(Options|Reset|Comment))Operation");
    private static final Pattern OF_CATALOG =
            Pattern.compile(
                    "(Create|Alter|Drop)(Table|View|Database|CatalogFunction)(?!AS)\\w*Operation");

    private Operations() {}

    /** Describes a statement that Flink parses but leaves to its client; null for any other. */
    static Map<String, ?> asClientCommand(Operation operation) {
        switch (operation.getClass().getSimpleName()) {
            case "SetOperation":
                SetOperation set = (SetOperation) operation;
                return set.getKey().isPresent()
                        ? Map.of(
                                "kind",
                                "set",
                                "key",
                                set.getKey().get().trim(),
                                "value",
                                set.getValue().orElse("").trim())
                        : Map.of("kind", "showSettings");
            case "ResetOperation":
                return ((ResetOperation) operation)
                        .getKey()
                        .map(key -> Map.of("kind", "reset", "key", key.trim()))
                        .orElse(Map.of("kind", "reset"));
            case "ShowJobsOperation":
                return Map.of("kind", "showJobs");
            case "DescribeJobOperation":
                return Map.of("kind", "showJobs", "job", Reflect.property(operation, "getJobId"));
            case "StopJobOperation":
                StopJobOperation stop = (StopJobOperation) operation;
                return Map.of(
                        "kind",
                        "stopJob",
                        "job",
                        stop.getJobId(),
                        "savepoint",
                        stop.isWithSavepoint(),
                        "drain",
                        stop.isWithDrain());
            case "QuitOperation":
                return Map.of("kind", "quit");
            case "ClearOperation":
            case "HelpOperation":
                return Map.of("kind", "done", "shapesSession", false);
            default:
                return null;
        }
    }

    /**
     * True if all that it does is lost with this JVM, so that it is safe, and needed, to do it
     * again in the next.
     */
    static boolean changesOnlySession(Operation operation, CatalogManager catalogs) {
        String name = operation.getClass().getSimpleName();
        if (OF_SESSION.matcher(name).matches()) {
            return true;
        }
        if (!OF_CATALOG.matcher(name).matches()) {
            return false;
        }
        if (Boolean.TRUE.equals(Reflect.property(operation, "isTemporary"))) {
            return true;
        }
        Object target =
                Reflect.property(
                        operation,
                        "getTableIdentifier",
                        "getViewIdentifier",
                        "getFunctionIdentifier",
                        "getCatalogName");
        String catalog =
                target instanceof ObjectIdentifier
                        ? ((ObjectIdentifier) target).getCatalogName()
                        : String.valueOf(target);
        return catalogs.getCatalog(catalog)
                .filter(found -> found.getClass() == GenericInMemoryCatalog.class)
                .isPresent();
    }
}
