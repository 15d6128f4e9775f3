package lakelab;

import org.apache.flink.core.execution.JobClient;
import org.apache.flink.util.ExceptionUtils;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The jobs that run in this JVM. The owner hears when each starts and ends. */
public final class Jobs {
    /** The id of the request on whose behalf this thread submits jobs. */
    public static final ThreadLocal<Integer> REQUEST = ThreadLocal.withInitial(() -> 0);

    static final Map<String, Job> RUNNING = new ConcurrentHashMap<>();

    static final class Job {
        final JobClient client;

        /** Its rows go to a collect() in this JVM, not to a table. */
        final boolean isQuery;

        /** Completes once the owner has been told how it ended. */
        final CompletableFuture<Void> ended = new CompletableFuture<>();

        Job(JobClient client, boolean isQuery) {
            this.client = client;
            this.isQuery = isQuery;
        }
    }

    private Jobs() {}

    public static void track(
            JobClient client,
            CompletableFuture<?> result,
            String name,
            boolean isQuery,
            String webUi) {
        String id = client.getJobID().toString();
        Job job = new Job(client, isQuery);
        RUNNING.put(id, job);
        Channel.send(
                Map.of(
                        "event",
                        "jobStarted",
                        "job",
                        id,
                        "name",
                        name,
                        "isQuery",
                        isQuery,
                        "webUi",
                        webUi,
                        "request",
                        REQUEST.get()));
        result.whenComplete(
                (outcome, error) -> {
                    Channel.send(endEvent(id, error));
                    RUNNING.remove(id);
                    job.ended.complete(null);
                });
    }

    public static JobClient client(String id) {
        return RUNNING.get(id).client;
    }

    private static Map<String, Object> endEvent(String id, Throwable error) {
        Map<String, Object> event = new HashMap<>(Map.of("event", "jobEnded", "job", id));
        if (error == null) {
            event.put("state", "FINISHED");
        } else if (ExceptionUtils.findThrowable(error, Jobs::isCancellation).isPresent()) {
            event.put("state", "CANCELED");
        } else {
            event.put("state", "FAILED");
            event.put("failure", Channel.describe(error));
        }
        return event;
    }

    /** By name, because a project may lack flink-runtime, as one that only holds UDFs does. */
    private static boolean isCancellation(Throwable cause) {
        return cause.getClass().getSimpleName().equals("JobCancellationException");
    }

    /** Completes when the job has ended, for whatever reason. */
    public static CompletableFuture<Void> cancel(String id) {
        Job job = RUNNING.get(id);
        if (job == null) {
            return CompletableFuture.completedFuture(null);
        }
        job.client.cancel();
        return job.ended;
    }
}
