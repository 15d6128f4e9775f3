package lakelab.flussServer;

import org.apache.fluss.config.Configuration;
import org.apache.fluss.metadata.TableBucket;
import org.apache.fluss.server.coordinator.CoordinatorServer;
import org.apache.fluss.server.log.checkpoint.OffsetCheckpointFile;
import org.apache.fluss.server.replica.ReplicaManager;
import org.apache.fluss.server.tablet.TabletServer;
import org.apache.fluss.shaded.zookeeper3.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.fluss.shaded.zookeeper3.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.fluss.utils.FlussPaths;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** ZooKeeper, the coordinator and one tablet server. In one JVM they take half the memory. */
public final class FlussServers {
    private static final int TICK_MS = 3000;
    private static final int LEADER_PATIENCE_MS = 20_000;

    /** A database, a table, a partition, a bucket. */
    private static final int DEEPEST_LOG = 4;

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
        Set<TableBucket> buckets = commitWholeLogs(new File(properties.getProperty("data.dir")));
        TabletServer tablets = new TabletServer(settings);
        tablets.start();
        awaitLeaders(tablets.getReplicaManager(), buckets);
        System.out.println("Fluss is ready");
        Thread.currentThread().join();
    }

    /**
     * A server that starts cuts each log back to its saved high watermark, which after a kill is up
     * to five seconds old, and has no other replica to get the rest from. Fluss lowers a watermark
     * that is too high to the end of its log. Gives the buckets.
     */
    private static Set<TableBucket> commitWholeLogs(File data) throws IOException {
        if (!data.isDirectory()) {
            return Set.of();
        }
        Map<TableBucket, Long> watermarks = new HashMap<>();
        try (Stream<Path> files = Files.walk(data.toPath(), DEEPEST_LOG)) {
            files.map(Path::toFile)
                    .filter(each -> each.getName().matches("log-\\d+") && holdsSegments(each))
                    .forEach(log -> watermarks.put(FlussPaths.parseTabletDir(log).f1, Long.MAX_VALUE));
        }
        new OffsetCheckpointFile(new File(data, ReplicaManager.HIGH_WATERMARK_CHECKPOINT_FILE_NAME))
                .write(watermarks);
        return watermarks.keySet();
    }

    /** Until then a query fails. A bucket whose table was being dropped never gets one. */
    private static void awaitLeaders(ReplicaManager replicas, Set<TableBucket> buckets)
            throws InterruptedException {
        long deadline = System.currentTimeMillis() + LEADER_PATIENCE_MS;
        for (TableBucket bucket : buckets) {
            while (!isLed(replicas, bucket) && System.currentTimeMillis() < deadline) {
                Thread.sleep(50);
            }
        }
    }

    private static boolean isLed(ReplicaManager replicas, TableBucket bucket) {
        return replicas.getReplica(bucket) instanceof ReplicaManager.OnlineReplica
                && replicas.getReplicaOrException(bucket).isLeader();
    }

    /** The folder of a table named log has such a name too. */
    private static boolean holdsSegments(File folder) {
        String[] segments = folder.list((parent, name) -> name.endsWith(".log"));
        return segments != null && segments.length > 0;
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
