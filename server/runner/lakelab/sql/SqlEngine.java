package lakelab.sql;

import static java.util.concurrent.CompletableFuture.completedFuture;

import lakelab.Channel;
import lakelab.Host;
import lakelab.Jobs;

import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/** The entry point of a JVM that runs SQL. */
public final class SqlEngine {
    private static final Map<Integer, Session> SESSIONS = new ConcurrentHashMap<>();

    private SqlEngine() {}

    public static void main(String[] args) throws Exception {
        Host.start(InputStream.nullInputStream());
        Channel.serve(SqlEngine::handle);
        Host.halt(0);
    }

    private static CompletableFuture<?> handle(JsonNode request) {
        int session = request.path("session").asInt();
        String job = request.path("job").asText();
        switch (request.get("method").asText()) {
            case "execute":
                return SESSIONS.computeIfAbsent(session, Session::new).execute(request);
            case "closeSession":
                SESSIONS.computeIfPresent(
                        session,
                        (id, open) -> {
                            open.close();
                            return null;
                        });
                return completedFuture(null);
            case "fetch":
                return Cursor.OPEN.get(request.get("cursor").asInt()).fetch();
            case "closeCursor":
                Cursor.close(request.get("cursor").asInt());
                return completedFuture(null);
            case "cancelJob":
                return Jobs.cancel(job);
            case "stopWithSavepoint":
                return Jobs.client(job)
                        .stopWithSavepoint(
                                request.get("drain").asBoolean(),
                                request.get("directory").asText(),
                                SavepointFormatType.DEFAULT);
            case "callMain":
                return CompletableFuture.runAsync(
                        () -> callMain(request), work -> new Thread(work, "lakelab-call").start());
            case "releaseMemory":
                return CompletableFuture.runAsync(System::gc);
            default:
                throw new IllegalArgumentException("Unknown request " + request.get("method"));
        }
    }

    private static void callMain(JsonNode request) {
        Jobs.REQUEST.set(request.get("id").asInt());
        List<String> args = new ArrayList<>();
        request.get("args").forEach(each -> args.add(each.asText()));
        try {
            Class.forName(request.get("main").asText())
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) args.toArray(new String[0]));
        } catch (ReflectiveOperationException failure) {
            throw new CompletionException(failure);
        }
    }
}
