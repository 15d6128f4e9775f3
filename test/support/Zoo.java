package 动物;

import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;

/** A program with one of everything that a debugger meets. Tests find its lines by their comments. */
public class Zoo {
    static final String NAME = "湖";
    static volatile int ticks;
    private final int size = 3;

    enum Kind { CAT }

    /** Any code of this class that runs is a change that a test will see. */
    static class Touchy extends AbstractList<String> {
        int touched;

        public String get(int index) { touched++; return "x"; }
        public int size() { return ++touched; }
        public String toString() { return "touched " + ++touched; }
        public int hashCode() { return ++touched; }
    }

    public static class Late implements Runnable {
        public void run() {
            System.out.println("late"); // @late
        }
    }

    static int twice(int n) {
        return n * 2; // @twice
    }

    static String pick(int n) { return "int"; }
    static String pick(long n) { return "long"; }
    static String pick(Object n) { return "object"; }

    static void hang() throws Exception {
        Thread.sleep(7000);
    }

    void values() {
        long big = Long.MAX_VALUE;
        char letter = '湖';
        String text = "a\"b";
        Kind kind = Kind.CAT;
        BigDecimal price = new BigDecimal("12345678901234567890.50");
        int[] numbers = {4, 5, 6};
        List<Integer> many = new ArrayList<>();
        for (int i = 0; i < 100_000; i++) many.add(i);
        Map<String, Integer> ages = new HashMap<>(Map.of("ann", 3));
        List<Object> kinds = List.of(new LinkedList<>(List.of(1, 2)), new TreeMap<>(Map.of(2, "b", 1, "a")),
                new ArrayDeque<>(List.of(1, 2)), new ConcurrentHashMap<>(Map.of(1, "a")), new TreeSet<>(Set.of(2, 1)),
                new LinkedHashSet<>(List.of(2, 1)), Collections.emptyMap(), Optional.of(1), Set.of(1));
        List<Object> loop = new ArrayList<>();
        loop.add(loop);
        Touchy touchy = new Touchy();
        Object nothing = null;
        System.out.println("touched " + touchy.touched); // @values
    }

    static void count() {
        int sum = 0;
        for (int i = 0; i < 10; i++) {
            // @comment
            sum += twice(i); // @loop
        }
        IntUnaryOperator next = n -> {
            return n + 1; // @lambda
        };
        List<Integer> sorted = new ArrayList<>(List.of(2, 1)); // @jdk
        sum = next.applyAsInt(sum); // @apply
        System.out.println("sum " + sum); // @sum
    }

    static void loaders() throws Exception {
        URL[] here = {Zoo.class.getProtectionDomain().getCodeSource().getLocation()};
        for (int i = 0; i < 2; i++) {
            Class<?> late = new URLClassLoader(here, null).loadClass("动物.Zoo$Late");
            ((Runnable) late.getConstructor().newInstance()).run();
        }
    }

    static void fail() {
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException expected) {
            throw new IllegalStateException("no luck"); // @throw
        }
    }

    static void spin() throws Exception {
        Thread ticker = new Thread(() -> {
            while (ticks >= 0) ticks++;
        }, "ticker");
        ticker.setDaemon(true);
        ticker.start();
        System.out.println("spinning");
        while (ticker.isAlive()) {
            Thread.sleep(10); // @spin
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "values": new Zoo().values(); break;
            case "count": count(); break;
            case "loaders": loaders(); break;
            case "fail": fail(); break;
            default: spin();
        }
    }
}
