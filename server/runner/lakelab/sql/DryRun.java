package lakelab.sql;

import lakelab.Channel;
import lakelab.Reflect;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeCasts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Has Flink parse and validate statements. Every catalog and connector is a stand-in, and only
 * definitions are carried out, in memory, so nothing outside this object is touched.
 */
final class DryRun {
    private static final Pattern DEFINITION =
            Pattern.compile(
                    "(Use(Catalog|Database)|DropCatalog|(Create|Alter|Drop)(Table|View)(?!AS)\\w*)Operation");

    private final TableEnvironmentImpl environment =
            TableEnvironmentImpl.create(EnvironmentSettings.inBatchMode());

    /** For each statement its failure, or null. */
    List<Object> check(JsonNode request) {
        environment.loadModule("stand-ins", new StandInConnectors());
        List<Object> failures = new ArrayList<>();
        for (JsonNode sql : request.get("statements")) {
            try {
                environment.getParser().parse(sql.asText()).forEach(this::rehearse);
                failures.add(null);
            } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
                failures.add(Channel.describe(e));
            }
        }
        return failures;
    }

    private void rehearse(Operation operation) {
        if (operation instanceof SinkModifyOperation) {
            compareColumns((SinkModifyOperation) operation);
        }
        try {
            define(operation);
        } catch (RuntimeException dependsOnTheWorld) {
            // Such as a DROP of what we have not been told of.
        }
    }

    private void define(Operation operation) {
        String kind = operation.getClass().getSimpleName();
        Object created = Reflect.property(operation, "getCreateTableOperation");
        if (created != null) {
            define((Operation) created);
        } else if (kind.equals("CreateCatalogOperation")) {
            String name = (String) Reflect.property(operation, "getCatalogName");
            environment.registerCatalog(
                    name,
                    new StandInCatalog(
                            name, (Map<?, ?>) Reflect.property(operation, "getProperties")));
        } else if (operation instanceof SetOperation) {
            SetOperation set = (SetOperation) operation;
            set.getKey()
                    .filter(key -> key.startsWith("table.") && !key.contains("catalog-store"))
                    .ifPresent(key -> environment.getConfig().set(key, set.getValue().orElse("")));
        } else if (DEFINITION.matcher(kind).matches()) {
            makeRoomFor(operation);
            environment.executeInternal(operation);
        }
    }

    /**
     * The table may be on disk from the script's last run. The statements below mean the new one.
     */
    private void makeRoomFor(Operation operation) {
        if (operation instanceof CreateTableOperation) {
            CreateTableOperation create = (CreateTableOperation) operation;
            ObjectIdentifier name = create.getTableIdentifier();
            if (!create.isIgnoreIfExists() && !create.isTemporary()) {
                environment.getCatalogManager().dropTable(name, true);
            }
        }
    }

    /** Flink makes this check only as it plans a job, which takes the real connectors. */
    private static void compareColumns(SinkModifyOperation insert) {
        if (!insert.getStaticPartitions().isEmpty() || insert.isUpdate() || insert.isDelete()) {
            return;
        }
        RowType table =
                (RowType)
                        insert.getContextResolvedTable()
                                .getResolvedSchema()
                                .toSinkRowDataType()
                                .getLogicalType();
        RowType query =
                (RowType)
                        insert.getChild()
                                .getResolvedSchema()
                                .toPhysicalRowDataType()
                                .getLogicalType();
        if (query.getFieldCount() != table.getFieldCount()) {
            throw new ValidationException(
                    String.format(
                            "Different number of columns. The query has %d, and the table has %s.",
                            query.getFieldCount(), table.getFieldNames()));
        }
        for (int at = 0; at < table.getFieldCount(); at++) {
            LogicalType given = query.getTypeAt(at).copy(true);
            LogicalType wanted = table.getTypeAt(at).copy(true);
            // Flink first makes nested fields nullable too.
            if (given.getChildren().isEmpty()
                    && !LogicalTypeCasts.supportsImplicitCast(given, wanted)) {
                throw new ValidationException(
                        String.format(
                                "Incompatible types for sink column '%s'. The query gives %s, and"
                                    + " the table takes %s.",
                                table.getFieldNames().get(at), given, wanted));
            }
        }
    }
}
