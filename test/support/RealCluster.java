import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.table.gateway.rest.SqlGatewayRestEndpoint;
import org.apache.flink.table.gateway.service.SqlGatewayServiceImpl;
import org.apache.flink.table.gateway.service.context.DefaultContext;
import org.apache.flink.table.gateway.service.session.SessionManager;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;

/** Flink's own cluster, or its own SQL Gateway. Prints its port, and ends with its input. */
public class RealCluster {
    public static void main(String[] args) throws Exception {
        Configuration settings = new Configuration();
        for (int i = 1; i < args.length; i += 2) {
            settings.setString(args[i], args[i + 1]);
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        int port = args[0].equals("cluster") ? cluster(settings) : gateway(settings, input.readLine());
        System.out.println("port " + port);
        while (input.readLine() != null) {}
        Runtime.getRuntime().halt(0);
    }

    private static int cluster(Configuration settings) throws Exception {
        MiniCluster cluster =
                new MiniCluster(
                        new MiniClusterConfiguration.Builder()
                                .setConfiguration(settings)
                                .setNumSlotsPerTaskManager(8)
                                .build());
        cluster.start();
        return cluster.getRestAddress().get().getPort();
    }

    private static int gateway(Configuration endpointSettings, String clusterPort) throws Exception {
        Configuration settings = endpointSettings.clone();
        settings.setString("execution.target", "remote");
        settings.setString("execution.attached", "true");
        settings.setString("rest.port", clusterPort);
        SessionManager sessions = SessionManager.create(new DefaultContext(settings, List.of()));
        sessions.start();
        SqlGatewayRestEndpoint endpoint =
                new SqlGatewayRestEndpoint(endpointSettings, new SqlGatewayServiceImpl(sessions));
        endpoint.start();
        return endpoint.getServerAddress().getPort();
    }
}
