package lakelab.flussServer;

import org.apache.fluss.config.Configuration;
import org.apache.fluss.server.coordinator.CoordinatorServer;
import org.apache.fluss.server.tablet.TabletServer;
import org.apache.fluss.shaded.zookeeper3.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.fluss.shaded.zookeeper3.org.apache.zookeeper.server.ZooKeeperServer;

import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Properties;

/** ZooKeeper, the coordinator and one tablet server. In one JVM they take half the memory. */
public final class FlussServers {
    private static final int TICK_MS = 3000;

    private FlussServers() {}

    public static void main(String[] args) throws Exception {
        Properties properties = new Properties();
        try (InputStream file = new FileInputStream(args[0])) {
            properties.load(file);
        }
        Configuration settings = new Configuration();
        properties.forEach((key, value) -> settings.setString((String) key, (String) value));

        startZooKeeper(URI.create("//" + properties.getProperty("zookeeper.address")));
        new CoordinatorServer(new Configuration(settings)).start();
        // Clients learn this one's port from the coordinator.
        settings.setString("bind.listeners", "FLUSS://127.0.0.1:0");
        new TabletServer(settings).start();
        System.out.println("Fluss is ready");
        Thread.currentThread().join();
    }

    private static void startZooKeeper(URI address) throws Exception {
        File folder = new File("zookeeper");
        ZooKeeperServer server = new ZooKeeperServer(folder, folder, TICK_MS);
        ServerCnxnFactory.createFactory(
                        new InetSocketAddress(address.getHost(), address.getPort()), 0)
                .startup(server);
        // Their clients died with the last JVM. Until they expire, the new servers cannot register.
        for (long session : List.copyOf(server.getZKDatabase().getSessions())) {
            server.expire(session);
        }
    }
}
