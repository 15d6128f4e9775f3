package lakelab;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** What every JVM of ours does at its start and its end, whether it runs SQL or a main. */
public final class Host {
    /** Keeps our threads, and all that Flink starts from them, apart from the program's. */
    private static final ThreadGroup THREADS = new ThreadGroup("lakelab");

    private Host() {}

    public static void start(InputStream standardInput) throws ClassNotFoundException {
        takeOver(standardInput);
        startCluster();
    }

    public static void takeOver(InputStream standardInput) throws ClassNotFoundException {
        // Ctrl+C reaches the whole process group. Our owner gets it too, and stops the jobs first.
        sun.misc.Signal.handle(new sun.misc.Signal("INT"), signal -> {});
        Class.forName("lakelab.Channel");
        pinLocalHost();
        if (Boolean.getBoolean("lakelab.separateLog")) {
            // A logger keeps the stream that it finds now, which leaves the real standard error to
            // logs.
            pinLogbackStream(LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME));
        }
        System.setIn(standardInput);
        System.setOut(Channel.printStream("stdout"));
        System.setErr(Channel.printStream("stderr"));
    }

    static void startCluster() {
        // By name, because it is compiled only where flink-clients is on the classpath.
        inBackground(
                "cluster",
                () -> Class.forName("lakelab.cluster.SharedCluster").getMethod("get").invoke(null));
    }

    /**
     * For work that only saves time: whoever needs its result meets the same failure, and reports
     * it.
     */
    public static void inBackground(String name, Callable<?> work) {
        Runnable quietly =
                () -> {
                    try {
                        work.call();
                    } catch (Throwable e) {
                        LoggerFactory.getLogger(Host.class)
                                .debug("Background work failed: {}", name, e);
                    }
                };
        Thread thread = new Thread(THREADS, quietly, "lakelab-" + name);
        thread.setDaemon(true);
        thread.start();
    }

    /** These win over whatever a program or a SET asks for. */
    private static Map<String, String> forcedSettings() {
        Map<String, String> forced = properties("lakelab.forced.");
        forced.putAll(debugSettings());
        return forced;
    }

    /** Our settings for a cluster or a job, around those that were asked for. */
    public static Map<String, String> settingsWith(Map<String, String> requested) {
        Map<String, String> settings = properties("lakelab.usual.");
        settings.putAll(requested);
        settings.putAll(forcedSettings());
        return settings;
    }

    public static Configuration settingsWith(Configuration requested) {
        Configuration settings = new Configuration(requested);
        Map<String, String> chosen = settingsWith(requested.toMap());
        // Only ours are set: any other would lose its type on the way through a string.
        settingsWith(Map.of()).keySet().forEach(key -> settings.setString(key, chosen.get(key)));
        return settings;
    }

    /** Empty unless this JVM was started to be debugged. */
    public static Map<String, String> debugSettings() {
        return properties("lakelab.debug.");
    }

    /** Else we only lend our settings to a JVM that someone else has started. */
    public static boolean hasOwner() {
        return System.getProperty("lakelab.mark") != null;
    }

    /** The system properties under a prefix, without it. */
    public static Map<String, String> properties(String prefix) {
        Map<String, String> found = new HashMap<>();
        for (String key : System.getProperties().stringPropertyNames()) {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), System.getProperty(key));
            }
        }
        return found;
    }

    /** Ends at once. The scratch folder is ours to remove, as the owner may be dead. */
    public static void halt(int status) {
        try {
            FileUtils.deleteDirectory(new File(System.getProperty("lakelab.scratch")));
        } catch (IOException inUse) {
            // The owner, or the next one, sweeps it.
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    /** Logback alone would follow System.err wherever it goes. */
    private static void pinLogbackStream(Logger root) {
        try {
            Object ours =
                    root.getClass().getMethod("getAppender", String.class).invoke(root, "lakelab");
            if (ours != null) {
                ours.getClass()
                        .getMethod("setOutputStream", OutputStream.class)
                        .invoke(ours, System.err);
            }
        } catch (ReflectiveOperationException otherLogger) {
            // It has kept the stream.
        }
    }

    /**
     * Flink looks for its blob server at getLocalHost(), which may be an address where we do not
     * listen, may not resolve at all, and takes five seconds on many Macs.
     */
    static void pinLocalHost() {
        try {
            Constructor<?> create =
                    Class.forName("java.net.InetAddress$CachedLocalHost")
                            .getDeclaredConstructor(String.class, InetAddress.class);
            create.setAccessible(true);
            Object loopback =
                    create.newInstance(
                            "localhost",
                            InetAddress.getByAddress("localhost", new byte[] {127, 0, 0, 1}));
            Reflect.set(loopback, "expiryTime", System.nanoTime() + Long.MAX_VALUE / 2);
            Reflect.field(InetAddress.class, "cachedLocalHost").set(null, loopback);
        } catch (ReflectiveOperationException | IOException otherJdk) {
            // Such a JDK keeps its own answer, which is right on most machines.
        }
    }
}
