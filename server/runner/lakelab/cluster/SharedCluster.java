package lakelab.cluster;

import lakelab.Channel;
import lakelab.Host;
import lakelab.Reflect;

import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.taskexecutor.TaskExecutor;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The one MiniCluster of this JVM. Flink's local executor starts and closes a cluster for each job;
 * this one lets it believe so, and stays up.
 */
public final class SharedCluster extends MiniCluster {
    private static SharedCluster instance;

    private SharedCluster(Configuration settings) {
        super(
                new MiniClusterConfiguration.Builder()
                        .setConfiguration(settings)
                        .setNumSlotsPerTaskManager(
                                Integer.parseInt(
                                        settings.toMap().get("taskmanager.numberOfTaskSlots")))
                        .build());
    }

    public static synchronized SharedCluster get() throws Exception {
        if (instance == null) {
            Configuration settings =
                    Configuration.fromMap(Host.settingsWith(Host.properties("lakelab.cluster.")));
            SharedCluster cluster = new SharedCluster(settings);
            cluster.start();
            instance = cluster;
            Channel.send(
                    Map.of(
                            "event",
                            "clusterStarted",
                            "webUi",
                            cluster.getRestAddress().get().toString()));
        }
        return instance;
    }

    @Override
    public void start() throws Exception {
        if (!isRunning()) {
            super.start();
        }
    }

    /**
     * Replaces one that ends. A task that throws while it is being cancelled takes its TaskManager
     * along, and every later job would wait for a slot.
     */
    @Override
    public void startTaskManager() throws Exception {
        super.startTaskManager();
        List<?> all = (List<?>) Reflect.get(this, "taskManagers");
        ((TaskExecutor) all.get(all.size() - 1))
                .getTerminationFuture()
                .whenComplete(
                        (nothing, error) ->
                                Host.inBackground(
                                        "task-manager",
                                        () -> {
                                            startTaskManager();
                                            return null;
                                        }));
    }

    @Override
    public CompletableFuture<Void> closeAsync() {
        return CompletableFuture.completedFuture(null);
    }

    /** Holds back the answer INITIALIZING, after which Flink's client would sleep 50 ms or more. */
    @Override
    public CompletableFuture<JobStatus> getJobStatus(JobID job) {
        return super.getJobStatus(job)
                .thenCompose(
                        status ->
                                status != JobStatus.INITIALIZING
                                        ? CompletableFuture.completedFuture(status)
                                        : CompletableFuture.supplyAsync(
                                                        () -> job,
                                                        CompletableFuture.delayedExecutor(
                                                                2, TimeUnit.MILLISECONDS))
                                                .thenCompose(this::getJobStatus));
    }
}
