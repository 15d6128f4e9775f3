package org.apache.flink.streaming.api.environment;

import lakelab.Host;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;

import java.util.Map;

/**
 * Stands before Flink's class of this name on the classpath. Every local environment is one of
 * these, however it was asked for, and parallelism must be settled before a job is planned.
 */
public class LocalStreamEnvironment extends StreamExecutionEnvironment {
    public LocalStreamEnvironment() {
        this(new Configuration());
    }

    public LocalStreamEnvironment(Configuration requested) {
        super(local(requested));
    }

    private static Configuration local(Configuration requested) {
        Configuration settings = new Configuration(requested);
        settings.set(DeploymentOptions.TARGET, "local");
        settings.set(DeploymentOptions.ATTACHED, true);
        Map<String, String> forDebugging = Host.debugSettings();
        forDebugging.forEach(settings::setString);
        if (!forDebugging.isEmpty()) {
            settings.set(CoreOptions.DEFAULT_PARALLELISM, 1);
        }
        return settings;
    }
}
