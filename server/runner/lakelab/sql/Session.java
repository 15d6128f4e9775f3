package lakelab.sql;

import lakelab.Channel;
import lakelab.Host;
import lakelab.Jobs;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.operations.CreateTableASOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.StatementSetOperation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * The catalogs, functions and jars of one file, on one thread: the planner keeps state in thread
 * locals.
 */
final class Session {
    /** Deep enough for generated SQL, such as a long chain of UNION ALL or OR. */
    static final long STACK_BYTES = 64L << 20;

    private final ExecutorService thread;
    private SessionEnvironment environment;

    Session(int id) {
        thread =
                Executors.newSingleThreadExecutor(
                        work -> new Thread(null, work, "lakelab-session-" + id, STACK_BYTES));
    }

    CompletableFuture<Map<String, ?>> execute(JsonNode request) {
        return CompletableFuture.supplyAsync(() -> executeNow(request), thread);
    }

    private Map<String, ?> executeNow(JsonNode request) {
        int id = request.get("id").asInt();
        Jobs.REQUEST.set(id);
        Map<String, String> settings = new HashMap<>();
        request.get("settings")
                .fields()
                .forEachRemaining(entry -> settings.put(entry.getKey(), entry.getValue().asText()));
        environment = SessionEnvironment.withSettings(environment, settings);
        Thread.currentThread()
                .setContextClassLoader(environment.state.getResourceManager().getUserClassLoader());

        boolean restoring = request.path("restoring").asBoolean();
        List<Operation> operations = new ArrayList<>();
        for (JsonNode sql : request.get("statements")) {
            try {
                operations.addAll(environment.getParser().parse(sql.asText()));
            } catch (RuntimeException invalid) {
                return Map.of(
                        "kind",
                        "rejected",
                        "index",
                        operations.size(),
                        "failure",
                        Channel.describe(invalid));
            }
        }
        if (operations.isEmpty()) {
            return Map.of("kind", "done", "shapesSession", false);
        }
        Operation operation =
                request.path("asSet").asBoolean() ? statementSet(operations) : operations.get(0);
        Map<String, ?> command = Operations.asClientCommand(operation);
        if (command != null) {
            return command;
        }
        Operation definition =
                operation instanceof CreateTableASOperation
                        ? ((CreateTableASOperation) operation).getCreateTableOperation()
                        : operation;
        boolean shapesSession =
                Operations.changesOnlySession(definition, environment.getCatalogManager());
        if (restoring) {
            if (shapesSession) {
                environment.executeInternal(definition);
            }
            return Map.of("kind", "done", "shapesSession", shapesSession);
        }
        TableResultInternal result = environment.executeInternal(operation);
        // A write's only row is a row count of -1.
        boolean isWrite =
                result.getJobClient().isPresent() && !(operation instanceof QueryOperation);
        if (isWrite || result.getResultKind() == ResultKind.SUCCESS) {
            return Map.of("kind", "done", "shapesSession", shapesSession);
        }
        return Map.of("kind", "rows", "cursor", id, "columns", Cursor.open(id, result).columns());
    }

    private static Operation statementSet(List<Operation> operations) {
        List<ModifyOperation> writes = new ArrayList<>();
        for (Operation operation : operations) {
            if (!(operation instanceof ModifyOperation)) {
                throw new TableException(
                        "A statement set can hold only INSERT and CREATE TABLE AS statements.");
            }
            writes.add((ModifyOperation) operation);
        }
        return new StatementSetOperation(writes);
    }

    /** Interrupts a statement that is stuck. Jobs that were submitted run on. */
    void close() {
        thread.shutdownNow();
        Host.inBackground(
                "close-session",
                () -> {
                    thread.awaitTermination(1, TimeUnit.MINUTES);
                    environment.state.getCatalogManager().close();
                    return null;
                });
    }
}
