package lakelab;

import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.NetUtils;

import sun.misc.Unsafe;

import java.lang.reflect.Field;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A MiniCluster that a program builds itself passes through no code of ours. So we change what
 * Flink does when it is told nothing: listen on loopback, keep its files in our scratch folder, and
 * wait out a pause in the debugger.
 */
final class FlinkDefaults {
    private FlinkDefaults() {}

    static void change() throws ReflectiveOperationException {
        Map<String, String> wanted = Host.settingsWith(Map.of());
        if (Host.hasOwner()) {
            wanted.put("io.tmp.dirs", System.getProperty("lakelab.scratch"));
            wanted.put("web.tmpdir", System.getProperty("lakelab.scratch"));
        }
        Configuration typed = new Configuration();
        wanted.forEach(typed::setString);
        for (Class<?> options : optionClasses()) {
            for (Field field : options.getFields()) {
                Object value = field.get(null);
                if (value instanceof ConfigOption
                        && wanted.containsKey(((ConfigOption<?>) value).key())) {
                    Reflect.set(value, "defaultValue", typed.get((ConfigOption<?>) value));
                }
            }
        }
        replaceWildcardAddress();
        if (Boolean.getBoolean("lakelab.bindsWithoutAddress")) {
            replaceJdkWildcardAddress();
        }
    }

    private static List<Class<?>> optionClasses() {
        String names = "Core JobManager Rest Security TaskManager Web";
        if (!Host.debugSettings().isEmpty()) {
            names += " Akka Rpc Checkpointing HeartbeatManager ResourceManager";
            names += " NettyShuffleEnvironment";
        }
        List<Class<?>> found = new ArrayList<>();
        for (String name : names.split(" ")) {
            try {
                found.add(Class.forName("org.apache.flink.configuration." + name + "Options"));
            } catch (ClassNotFoundException otherFlink) {
                // Rpc has taken the place of Akka.
            }
        }
        return found;
    }

    /** The blob server and the shuffle fall back on this constant, not on an option's default. */
    private static void replaceWildcardAddress() throws ReflectiveOperationException {
        Class.forName(NetUtils.class.getName());
        Field wildcard = NetUtils.class.getDeclaredField("WILDCARD_ADDRESS");
        Unsafe unsafe = (Unsafe) Reflect.field(Unsafe.class, "theUnsafe").get(null);
        unsafe.putObject(
                unsafe.staticFieldBase(wildcard), unsafe.staticFieldOffset(wildcard), "127.0.0.1");
    }

    /**
     * Flink 1.10 opens the sockets of its blob server and of collect() without an address, and no
     * option gives them one. This is the address that the JDK then fills in.
     */
    private static void replaceJdkWildcardAddress() throws ReflectiveOperationException {
        Object addresses = Reflect.field(InetAddress.class, "impl").get(null);
        Reflect.set(addresses, "anyLocalAddress", InetAddress.getLoopbackAddress());
    }
}
