package lakelab;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.util.ExceptionUtils;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * JSON lines over the standard streams; server/engine/protocol.ts describes the messages.
 *
 * <p>Each line that we write starts with a mark that only our owner knows, so nothing that other
 * code prints can pass for a message.
 */
public final class Channel {
    private static final byte[] MARK = System.getProperty("lakelab.mark").getBytes(UTF_8);
    private static final OutputStream TO_OWNER = claimStandardOutput();
    private static final BufferedReader FROM_OWNER =
            new BufferedReader(new InputStreamReader(System.in, UTF_8));

    /** In a class of its own, so that Jackson loads while the cluster is already starting. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }

    private Channel() {}

    /** Answers requests until the owner closes our input, or dies. */
    public static void serve(Function<JsonNode, CompletableFuture<?>> handler) {
        try {
            for (String line; (line = FROM_OWNER.readLine()) != null; ) {
                JsonNode request = Json.MAPPER.readTree(line);
                CompletableFuture.completedFuture(request)
                        .thenCompose(handler::apply)
                        .whenComplete((result, error) -> reply(request.get("id"), result, error));
            }
        } catch (IOException ownerGone) {
            // The same as the end of the input.
        }
    }

    private static void reply(JsonNode id, Object result, Throwable error) {
        if (error != null) {
            send(Map.of("id", id, "failure", describe(error)));
        } else {
            send(Map.of("id", id, "result", result == null ? Map.of() : result));
        }
    }

    public static void send(Map<String, ?> message) {
        try {
            byte[] json = Json.MAPPER.writeValueAsBytes(message);
            byte[] line = Arrays.copyOf(MARK, MARK.length + json.length + 1);
            System.arraycopy(json, 0, line, MARK.length, json.length);
            line[line.length - 1] = '\n';
            synchronized (TO_OWNER) {
                TO_OWNER.write(line);
            }
        } catch (IOException ownerGone) {
            // serve() sees the same, and ends the process.
        }
    }

    public static Map<String, Object> describe(Throwable error) {
        List<String> causes = new ArrayList<>();
        for (Throwable cause = error;
                cause != null && causes.size() < 100;
                cause = cause.getCause()) {
            causes.add(cause.toString());
        }
        return Map.of("causes", causes, "trace", ExceptionUtils.stringifyException(error));
    }

    /** A stand-in for System.out or System.err whose bytes reach the owner as events. */
    static PrintStream printStream(String name) {
        OutputStream events =
                new OutputStream() {
                    @Override
                    public void write(int b) {
                        write(new byte[] {(byte) b}, 0, 1);
                    }

                    @Override
                    public void write(byte[] bytes, int from, int length) {
                        byte[] part = Arrays.copyOfRange(bytes, from, from + length);
                        String base64 = Base64.getEncoder().encodeToString(part);
                        send(Map.of("event", "output", "stream", name, "base64", base64));
                    }
                };
        return new PrintStream(events, true, UTF_8);
    }

    /** Keeps descriptor 1 for us, and points FileDescriptor.out at standard error. */
    private static OutputStream claimStandardOutput() {
        FileDescriptor ours = new FileDescriptor();
        for (String field : List.of("fd", "handle")) {
            Reflect.set(ours, field, Reflect.get(FileDescriptor.out, field));
            Reflect.set(FileDescriptor.out, field, Reflect.get(FileDescriptor.err, field));
        }
        return new FileOutputStream(ours);
    }
}
