package org.apache.flink.client.deployment.executors;

import lakelab.Host;
import lakelab.Jobs;
import lakelab.Reflect;

import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.client.program.ClusterClientProvider;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;

import java.util.concurrent.CompletableFuture;

/**
 * Stands before Flink 1.10's class of this name on the classpath, to give each local job our
 * settings and to tell the owner of it. Each job has a cluster of its own, as without Lakelab.
 */
public class LocalExecutorFactory implements PipelineExecutorFactory {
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

    private static CompletableFuture<JobClient> submit(Pipeline pipeline, Configuration requested)
            throws Exception {
        Configuration settings = Host.settingsWith(requested);
        CompletableFuture<JobClient> submission =
                executorFor(settings).execute(pipeline, settings).thenApply(client -> client);
        // The caller gets any failure from the future.
        JobClient client = submission.exceptionally(failure -> null).get();
        if (client != null && Host.hasOwner()) {
            Jobs.track(
                    client,
                    client.getJobExecutionResult(Thread.currentThread().getContextClassLoader()),
                    (String) Reflect.property(pipeline, "getJobName"),
                    false,
                    webUiOf(client));
        }
        return submission;
    }

    private static PipelineExecutor executorFor(Configuration settings) throws Exception {
        try {
            return (PipelineExecutor)
                    LocalExecutor.class
                            .getMethod("create", Configuration.class)
                            .invoke(null, settings);
        } catch (NoSuchMethodException firstRelease) {
            return LocalExecutor.class.getConstructor().newInstance();
        }
    }

    /** The client of 1.10.0 knows its cluster only through a provider. */
    private static String webUiOf(JobClient client) throws Exception {
        MiniCluster cluster = (MiniCluster) Reflect.optional(client, "miniCluster");
        return cluster != null
                ? cluster.getRestAddress().get().toString()
                : ((ClusterClientProvider<?>) Reflect.get(client, "clusterClientProvider"))
                        .getClusterClient()
                        .getWebInterfaceURL();
    }
}
