package lakelab.sql;

import lakelab.Channel;
import lakelab.Reflect;

import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.CloseableIterator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The rows of one result. It reads one page ahead of its owner, so a slow reader slows the job. */
final class Cursor {
    static final Map<Integer, Cursor> OPEN = new ConcurrentHashMap<>();

    private static final int PAGE_CHARACTERS = 256 * 1024;
    private static final ExecutorService THREADS =
            Executors.newCachedThreadPool(work -> new Thread(work, "lakelab-cursor"));

    private final TableResultInternal result;
    private List<String[]> page = new ArrayList<>();
    private int pageCharacters;
    private boolean ended;
    private Throwable failure;

    private Cursor(TableResultInternal result) {
        this.result = result;
    }

    static Cursor open(int id, TableResultInternal result) {
        Cursor cursor = new Cursor(result);
        OPEN.put(id, cursor);
        THREADS.execute(cursor::read);
        return cursor;
    }

    static void close(int id) {
        OPEN.remove(id).end(null);
    }

    List<Map<String, String>> columns() {
        return result.getResolvedSchema().getColumns().stream()
                .map(
                        column ->
                                Map.of(
                                        "name",
                                        column.getName(),
                                        "type",
                                        column.getDataType().getLogicalType().asSummaryString()))
                .collect(Collectors.toList());
    }

    /** Completes as soon as there is a row, or there will be none. */
    CompletableFuture<Map<String, ?>> fetch() {
        return CompletableFuture.supplyAsync(this::takePage, THREADS);
    }

    private void read() {
        try (CloseableIterator<RowData> rows = result.collectInternal()) {
            result.getJobClient().ifPresent(job -> pollEagerly(rows));
            while (rows.hasNext() && offer(print(rows.next()))) {}
            end(null);
        } catch (Throwable e) {
            end(e);
        }
    }

    /** The row's kind, then its cells as Flink prints them. */
    private String[] print(RowData row) {
        String[] cells = result.getRowDataToStringConverter().convert(row);
        String[] printed = new String[cells.length + 1];
        printed[0] = row.getRowKind().shortString();
        for (int i = 0; i < cells.length; i++) {
            printed[i + 1] = row.isNullAt(i) ? null : cells[i];
        }
        return printed;
    }

    private synchronized boolean offer(String[] row) throws InterruptedException {
        while (pageCharacters >= PAGE_CHARACTERS && !ended) {
            wait();
        }
        page.add(row);
        for (String cell : row) {
            pageCharacters += cell == null ? 4 : cell.length() + 3;
        }
        notifyAll();
        return !ended;
    }

    private synchronized void end(Throwable cause) {
        ended = true;
        failure = cause;
        notifyAll();
    }

    private synchronized Map<String, ?> takePage() {
        try {
            while (page.isEmpty() && !ended) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        List<String[]> rows = page;
        page = new ArrayList<>();
        pageCharacters = 0;
        notifyAll();
        return failure == null
                ? Map.of("rows", rows, "ended", ended)
                : Map.of("rows", rows, "ended", true, "failure", Channel.describe(failure));
    }

    /**
     * Flink sleeps 100 ms between polls, which is most of a small query. Poll fast while the job is
     * young.
     */
    private static void pollEagerly(CloseableIterator<RowData> rows) {
        try {
            Object fetcher = Reflect.get(rows, "iterator", "fetcher");
            Reflect.set(fetcher, "retryMillis", 3);
            CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS)
                    .execute(() -> Reflect.set(fetcher, "retryMillis", 30));
        } catch (IllegalStateException otherFlink) {
            // The rows still come, at Flink's own pace.
        }
    }
}
