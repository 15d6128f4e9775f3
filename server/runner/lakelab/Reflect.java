package lakelab;

import java.lang.reflect.Field;

/** Reaches the few private fields for which Flink and the JDK have no public way. */
public final class Reflect {
    private Reflect() {}

    /** Follows a chain of fields. */
    public static Object get(Object target, String... path) {
        try {
            for (String name : path) {
                target = field(target.getClass(), name).get(target);
            }
            return target;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A field that some versions lack; null there. */
    public static Object optional(Object target, String name) {
        try {
            return get(target, name);
        } catch (IllegalStateException absent) {
            return null;
        }
    }

    public static void set(Object target, String name, Object value) {
        try {
            field(target.getClass(), name).set(target, value);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Calls the first of these getters that the target has; null if it has none. */
    public static Object property(Object target, String... getters) {
        for (String getter : getters) {
            try {
                return target.getClass().getMethod(getter).invoke(target);
            } catch (NoSuchMethodException absent) {
                // Try the next.
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return null;
    }

    static Field field(Class<?> type, String name) throws NoSuchFieldException {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException absent) {
            if (type.getSuperclass() == null) {
                throw absent;
            }
            return field(type.getSuperclass(), name);
        }
    }
}
