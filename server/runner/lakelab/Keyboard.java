package lakelab;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A main's System.in. The real one carries our channel, so each read asks the owner for more. */
final class Keyboard extends InputStream {
    private InputStream typed = InputStream.nullInputStream();
    private volatile CompletableFuture<String> awaited;

    /** Null is the end of the input. */
    CompletableFuture<?> type(String base64) {
        awaited.complete(base64);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public synchronized int read(byte[] into, int from, int length) throws IOException {
        if (typed.available() == 0 && length > 0) {
            awaited = new CompletableFuture<>();
            Channel.send(Map.of("event", "inputWanted"));
            String base64 = awaited.join();
            typed =
                    new ByteArrayInputStream(
                            Base64.getDecoder().decode(base64 == null ? "" : base64));
        }
        return typed.read(into, from, length);
    }
}
