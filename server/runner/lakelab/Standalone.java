package lakelab;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/**
 * The entry point of a JVM that another debugger starts: a class name, then its arguments. It has
 * our settings, and no owner to talk to.
 */
public final class Standalone {
    private Standalone() {}

    public static void main(String[] args) throws Throwable {
        Host.pinLocalHost();
        FlinkDefaults.change();
        Class<?> program = Class.forName(args[0]);
        MethodHandles.privateLookupIn(program, MethodHandles.lookup())
                .findStatic(program, "main", MethodType.methodType(void.class, String[].class))
                .invokeExact(Arrays.copyOfRange(args, 1, args.length));
    }
}
