package lakelab;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

import java.io.BufferedInputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The entry point of a JVM that runs a user's main: its class name, then its arguments. */
public final class MainLauncher {
    private MainLauncher() {}

    public static void main(String[] args) throws Exception {
        Keyboard keyboard = new Keyboard();
        Host.takeOver(new BufferedInputStream(keyboard));
        FlinkDefaults.change();
        Host.startCluster();
        Host.inBackground(
                "channel",
                () -> {
                    Channel.serve(request -> handle(request, keyboard));
                    Host.halt(1);
                    return null;
                });

        Throwable failure = callMain(args[0], Arrays.copyOfRange(args, 1, args.length));
        if (failure != null) {
            System.err.print("Exception in thread \"main\" ");
            failure.printStackTrace();
        } else {
            awaitProgramThreads();
        }
        Channel.send(
                failure == null
                        ? Map.of("event", "mainEnded")
                        : Map.of("event", "mainEnded", "failure", Channel.describe(failure)));
        for (Map.Entry<String, Jobs.Job> job : Jobs.RUNNING.entrySet()) {
            // Nobody is left to read a query's rows.
            (job.getValue().isQuery ? Jobs.cancel(job.getKey()) : job.getValue().ended).join();
        }
        finish(failure == null ? 0 : 1);
    }

    private static Throwable callMain(String className, String[] args) {
        try {
            Method main = Class.forName(className).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) args);
            return null;
        } catch (InvocationTargetException e) {
            return e.getCause();
        } catch (ReflectiveOperationException | LinkageError e) {
            return e;
        }
    }

    /**
     * Java would wait for every thread that is no daemon, and Flink leaves some that never end. We
     * wait for those that are in the program's own code.
     */
    private static void awaitProgramThreads() throws InterruptedException {
        // Twice in a row, because a pool's thread looks idle for a moment after it is given work.
        for (int quietLooks = 0; quietLooks < 2; ) {
            Map<Thread, StackTraceElement[]> threads = new HashMap<>(Thread.getAllStackTraces());
            threads.keySet().removeIf(thread -> !isProgramThread(thread));
            if (threads.isEmpty()) {
                return;
            }
            boolean busy = threads.values().stream().anyMatch(MainLauncher::isBusy);
            quietLooks = busy ? 0 : quietLooks + 1;
            Thread.sleep(20);
        }
    }

    private static boolean isProgramThread(Thread thread) {
        Thread main = Thread.currentThread();
        return thread != main
                && !thread.isDaemon()
                && thread.getThreadGroup() == main.getThreadGroup();
    }

    private static boolean isBusy(StackTraceElement[] stack) {
        boolean isStarting = stack.length <= 1;
        return isStarting || Arrays.stream(stack).anyMatch(MainLauncher::isProgramCode);
    }

    private static boolean isProgramCode(StackTraceElement frame) {
        URL origin =
                ClassLoader.getSystemResource(frame.getClassName().replace('.', '/') + ".class");
        return origin != null && origin.getProtocol().equals("file");
    }

    private static CompletableFuture<?> handle(JsonNode request, Keyboard keyboard) {
        switch (request.get("method").asText()) {
            case "cancelJob":
                return Jobs.cancel(request.get("job").asText());
            case "type":
                return keyboard.type(request.path("base64").asText(null));
            case "finish":
                Host.inBackground("finish", () -> finish(130));
                return CompletableFuture.completedFuture(null);
            default:
                throw new IllegalArgumentException("Unknown request " + request.get("method"));
        }
    }

    /**
     * As System.exit, which we need because Flink leaves threads that would keep the JVM alive. But
     * once the hooks have run the owner may kill us, which saves the JVM's 300 ms wait for those
     * threads.
     */
    private static Void finish(int status) throws ReflectiveOperationException {
        Method runHooks = Class.forName("java.lang.Shutdown").getDeclaredMethod("shutdown");
        runHooks.setAccessible(true);
        runHooks.invoke(null);
        Channel.send(Map.of("event", "finished", "status", status));
        Host.halt(status);
        return null;
    }
}
