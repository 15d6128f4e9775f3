package lakelab.service;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** Runs a server's own main, and ends when its standard input closes, however its owner ends. */
public final class Tethered {
    private Tethered() {}

    public static void main(String[] args) throws Exception {
        // Ctrl+C reaches the whole process group. Our owner gets it too, and stops the jobs first.
        sun.misc.Signal.handle(new sun.misc.Signal("INT"), signal -> {});
        Thread tether = new Thread(Tethered::endWithInput, "lakelab-tether");
        tether.setDaemon(true);
        tether.start();
        try {
            Object rest = Arrays.copyOfRange(args, 1, args.length);
            Class.forName(args[0]).getMethod("main", String[].class).invoke(null, rest);
        } catch (InvocationTargetException failure) {
            failure.getCause().printStackTrace();
            // The threads that it did start would keep it alive, and never ready.
            Runtime.getRuntime().halt(1);
        }
    }

    private static void endWithInput() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
            long graceMs = Long.getLong("lakelab.graceMs", 0);
            if (graceMs > 0) {
                new Thread(() -> System.exit(0)).start();
                Thread.sleep(graceMs);
            }
        } catch (IOException | InterruptedException cut) {
            // That ends it just the same.
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }
}
