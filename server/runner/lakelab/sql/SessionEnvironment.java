package lakelab.sql;

import lakelab.Reflect;

import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.delegation.Executor;
import org.apache.flink.table.delegation.ExecutorFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.PlannerFactoryUtil;
import org.apache.flink.table.operations.ExecutableOperation;

import java.util.Map;

/**
 * A table environment cannot change its mode or forget a setting. So each change of settings gets a
 * new one, around the catalogs, modules, jars and functions of the last.
 */
final class SessionEnvironment extends TableEnvironmentImpl {
    final ExecutableOperation.Context state;

    /**
     * Null once the shared TableConfig has been given other settings, even ones that then proved
     * bad.
     */
    private Map<String, String> settings;

    private SessionEnvironment(
            ExecutableOperation.Context state,
            Map<String, String> settings,
            Executor executor,
            boolean streaming) {
        super(
                state.getCatalogManager(),
                state.getModuleManager(),
                state.getResourceManager(),
                state.getTableConfig(),
                executor,
                state.getFunctionCatalog(),
                PlannerFactoryUtil.createPlanner(
                        executor,
                        state.getTableConfig(),
                        state.getResourceManager().getUserClassLoader(),
                        state.getModuleManager(),
                        state.getCatalogManager(),
                        state.getFunctionCatalog()),
                streaming);
        this.state = state;
        this.settings = settings;
    }

    static SessionEnvironment withSettings(SessionEnvironment last, Map<String, String> settings) {
        if (last != null && settings.equals(last.settings)) {
            return last;
        }
        Configuration configuration = Configuration.fromMap(settings);
        EnvironmentSettings wanted =
                EnvironmentSettings.newInstance().withConfiguration(configuration).build();
        ExecutableOperation.Context state =
                last != null
                        ? last.state
                        : (ExecutableOperation.Context)
                                Reflect.get(TableEnvironmentImpl.create(wanted), "operationCtx");
        if (last != null) {
            last.settings = null;
        }
        Executor executor =
                FactoryUtil.discoverFactory(
                                state.getResourceManager().getUserClassLoader(),
                                ExecutorFactory.class,
                                ExecutorFactory.DEFAULT_IDENTIFIER)
                        .create(configuration);
        // The catalog manager and the function catalog hold on to this object, so it changes in
        // place.
        TableConfig config = state.getTableConfig();
        for (String key : config.getConfiguration().keySet()) {
            config.getConfiguration()
                    .removeConfig(ConfigOptions.key(key).stringType().noDefaultValue());
        }
        config.addConfiguration(configuration);
        config.setRootConfiguration(executor.getConfiguration());
        return new SessionEnvironment(state, settings, executor, wanted.isStreamingMode());
    }
}
