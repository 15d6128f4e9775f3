package lakelab.sql;

import lakelab.Channel;
import lakelab.Host;

import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The entry point of a JVM that only looks at SQL. It has no cluster. */
public final class CheckEngine {
    private CheckEngine() {}

    public static void main(String[] args) throws Exception {
        Host.takeOver(InputStream.nullInputStream());
        ExecutorService thread =
                Executors.newSingleThreadExecutor(
                        work -> new Thread(null, work, "lakelab-check", Session.STACK_BYTES));
        Channel.serve(
                request ->
                        request.get("method").asText().equals("describe")
                                ? CompletableFuture.supplyAsync(() -> Vocabulary.describe(request))
                                : CompletableFuture.supplyAsync(
                                        () -> new DryRun().check(request), thread));
        Host.halt(0);
    }
}
