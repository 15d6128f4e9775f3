package org.apache.flink.client.deployment.executors;

import lakelab.Host;
import lakelab.Jobs;
import lakelab.cluster.SharedCluster;

import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.TimeUtils;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/**
 * Stands before Flink's class of this name on the classpath. Every local job passes through here,
 * however its environment was made, so this is where jobs get their cluster and are kept on
 * loopback.
 */
public class LocalExecutorFactory implements PipelineExecutorFactory {
    /** A job with such a setting gets a cluster of its own, as it would without Lakelab. */
    private static final Pattern OWN_CLUSTER_SETTINGS =
            Pattern.compile(System.getProperty("lakelab.ownClusterSettings", "$^"));

    private static final Pattern COLLECT_SINK =
            Pattern.compile("Sink: (Collect table sink|Data stream collect sink)");

    @Override
    public String getName() {
        return LocalExecutor.NAME;
    }

    @Override
    public boolean isCompatibleWith(Configuration configuration) {
        return getName().equalsIgnoreCase(configuration.get(DeploymentOptions.TARGET));
    }

    @Override
    public PipelineExecutor getExecutor(Configuration configuration) {
        return LocalExecutorFactory::submit;
    }

    private static CompletableFuture<JobClient> submit(
            Pipeline pipeline, Configuration requested, ClassLoader loader) throws Exception {
        Configuration settings = Host.settingsWith(requested);
        StreamGraph graph = pipeline instanceof StreamGraph ? (StreamGraph) pipeline : null;
        String checkpointTimeout = Host.debugSettings().get("execution.checkpointing.timeout");
        if (graph != null && checkpointTimeout != null) {
            graph.getCheckpointConfig()
                    .setCheckpointTimeout(TimeUtils.parseDuration(checkpointTimeout).toMillis());
        }
        boolean shares = Host.hasOwner() && canShareCluster(requested);
        AtomicReference<MiniCluster> cluster =
                new AtomicReference<>(shares ? SharedCluster.get() : null);
        CompletableFuture<JobClient> submission =
                LocalExecutor.createWithFactory(
                                settings,
                                own ->
                                        cluster.updateAndGet(
                                                shared -> shares ? shared : new MiniCluster(own)))
                        .execute(pipeline, settings, loader);
        String webUi = cluster.get().getRestAddress().get().toString();
        // On the caller's thread, which is how Jobs knows the request. The caller gets any failure
        // from the future.
        JobClient client = submission.exceptionally(failure -> null).get();
        if (client != null && Host.hasOwner()) {
            Jobs.track(
                    client,
                    client.getJobExecutionResult(),
                    graph == null ? "DataSet job" : graph.getJobName(),
                    graph != null && isQuery(graph),
                    webUi);
        }
        return submission;
    }

    private static boolean canShareCluster(Configuration requested) {
        Map<String, String> settings = requested.toMap();
        settings.keySet().removeAll(Host.debugSettings().keySet());
        return settings.entrySet().stream()
                .map(String::valueOf)
                .noneMatch(OWN_CLUSTER_SETTINGS.asPredicate());
    }

    private static boolean isQuery(StreamGraph graph) {
        return graph.getStreamNodes().stream()
                .filter(node -> node.getOutEdges().isEmpty())
                .allMatch(node -> COLLECT_SINK.matcher(node.getOperatorName()).matches());
    }
}
