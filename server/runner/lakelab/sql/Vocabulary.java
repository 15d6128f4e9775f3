package lakelab.sql;

import lakelab.Reflect;

import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.annotation.ProcedureHint;
import org.apache.flink.table.factories.CatalogFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.module.CoreModule;
import org.apache.flink.table.procedures.Procedure;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The options, connectors, procedures and functions of the jars in use. Flink, Paimon and Fluss
 * each have a ConfigOption of their own, with the same methods, so it goes by reflection.
 */
final class Vocabulary {
    private static Map<String, Procedure> paimonProcedures;

    private Vocabulary() {}

    static Map<String, ?> describe(JsonNode request) {
        List<Object> options = new ArrayList<>();
        request.get("classes").forEach(name -> addOptionsOf(name.asText(), options));
        Map<String, Object> procedures = new TreeMap<>();
        paimonProcedures()
                .forEach((name, procedure) -> procedures.put(name, argumentsOf(procedure)));
        List<Object> factories = new ArrayList<>();
        servicesOf(Factory.class.getName())
                .forEach(each -> factories.add(describe((Factory) each)));
        // Iceberg's catalog is still of the older kind.
        for (Object each : servicesOf("org.apache.flink.table.factories.TableFactory")) {
            Object type = ((Map<?, ?>) Reflect.property(each, "requiredContext")).get("type");
            if (each instanceof CatalogFactory && type != null) {
                factories.add(Map.of("kind", "catalog", "identifier", type, "options", List.of()));
            }
        }
        return Map.of(
                "options", options,
                "factories", factories,
                "procedures", procedures,
                "functions", CoreModule.INSTANCE.listFunctions());
    }

    static synchronized Map<String, Procedure> paimonProcedures() {
        if (paimonProcedures == null) {
            paimonProcedures = new HashMap<>();
            for (Object each : servicesOf("org.apache.paimon.factories.Factory")) {
                if (each instanceof Procedure) {
                    paimonProcedures.put(
                            (String) Reflect.property(each, "identifier"), (Procedure) each);
                }
            }
        }
        return paimonProcedures;
    }

    private static Map<String, ?> describe(Factory factory) {
        List<Object> options = new ArrayList<>();
        try {
            factory.requiredOptions().forEach(option -> options.add(describeOption(option)));
            factory.optionalOptions().forEach(option -> options.add(describeOption(option)));
        } catch (RuntimeException | LinkageError keepsThemToItself) {
            options.clear();
        }
        boolean isFormat =
                Arrays.toString(factory.getClass().getInterfaces()).contains("FormatFactory");
        String kind =
                factory instanceof CatalogFactory
                        ? "catalog"
                        : factory instanceof DynamicTableFactory
                                ? "connector"
                                : isFormat ? "format" : "other";
        return Map.of("kind", kind, "identifier", factory.factoryIdentifier(), "options", options);
    }

    private static void addOptionsOf(String className, List<Object> options) {
        try {
            for (Field field : Class.forName(className).getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    Map<String, Object> option = describeField(field);
                    if (option != null) {
                        option.putAll(Map.of("className", className, "field", field.getName()));
                        option.put("isDeprecated", field.isAnnotationPresent(Deprecated.class));
                        options.add(option);
                    }
                }
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError needsOtherJars) {
            // Then nothing that runs here can use it either.
        }
    }

    /** Iceberg has a constant for each key, and beside it one for its default. */
    private static Map<String, Object> describeField(Field field) throws IllegalAccessException {
        if (field.getType().getSimpleName().equals("ConfigOption")) {
            return describeOption(field.get(null));
        }
        if (field.getType() != String.class
                || !field.getDeclaringClass().getName().endsWith("TableProperties")
                || field.getName().endsWith("_DEFAULT")) {
            return null;
        }
        Map<String, Object> option = new HashMap<>(Map.of("key", field.get(null)));
        for (Field other : field.getDeclaringClass().getFields()) {
            if (other.getName().equals(field.getName() + "_DEFAULT")) {
                option.put("defaultValue", String.valueOf(other.get(null)));
            }
        }
        return option;
    }

    private static Map<String, Object> describeOption(Object option) {
        Class<?> type = (Class<?>) Reflect.get(option, "clazz");
        Object defaultValue = Reflect.property(option, "defaultValue");
        List<Object> otherKeys = new ArrayList<>();
        ((Iterable<?>) Reflect.property(option, "fallbackKeys"))
                .forEach(each -> otherKeys.add(Reflect.property(each, "getKey")));
        Map<String, Object> described = new HashMap<>();
        described.put("key", Reflect.property(option, "key"));
        described.put("otherKeys", otherKeys);
        described.put("description", textOf(Reflect.property(option, "description")));
        boolean isList = Boolean.TRUE.equals(Reflect.optional(option, "isList"));
        described.put("type", isList ? "List" : type.isEnum() ? "Enum" : type.getSimpleName());
        if (defaultValue != null) {
            described.put("defaultValue", defaultValue.toString());
        }
        if (type.isEnum()) {
            described.put(
                    "values", Stream.of(type.getEnumConstants()).map(String::valueOf).toArray());
        }
        return described;
    }

    /** Of a Description, or of any of its parts. */
    private static String textOf(Object part) {
        Object children = Reflect.property(part, "getBlocks", "getElements", "getEntries");
        Object own = Reflect.property(part, "getFormat", "getText");
        String text = own != null ? own.toString() : "";
        for (Object child : children == null ? List.of() : (List<?>) children) {
            int at = text.indexOf("%s");
            text =
                    at < 0
                            ? text + " " + textOf(child)
                            : text.substring(0, at) + textOf(child) + text.substring(at + 2);
        }
        return text.trim();
    }

    private static List<Object> argumentsOf(Procedure procedure) {
        List<Object> arguments = new ArrayList<>();
        for (Method method : procedure.getClass().getMethods()) {
            ProcedureHint hint = method.getAnnotation(ProcedureHint.class);
            // Named arguments came with Flink 1.19.
            Object[] named = hint == null ? null : (Object[]) Reflect.property(hint, "argument");
            for (Object each : named == null || !arguments.isEmpty() ? new Object[0] : named) {
                arguments.add(
                        Map.of(
                                "name", Reflect.property(each, "name"),
                                "type", Reflect.property(Reflect.property(each, "type"), "value"),
                                "isOptional", Reflect.property(each, "isOptional")));
            }
        }
        return arguments;
    }

    /** Those that load. */
    private static List<Object> servicesOf(String interfaceName) {
        List<Object> found = new ArrayList<>();
        try {
            Iterator<?> all = ServiceLoader.load(Class.forName(interfaceName)).iterator();
            for (int failures = 0; failures < 100; ) {
                try {
                    if (!all.hasNext()) {
                        break;
                    }
                    found.add(all.next());
                } catch (ServiceConfigurationError | LinkageError needsOtherJars) {
                    failures++;
                }
            }
        } catch (ClassNotFoundException notOnThisClasspath) {
            // It has none.
        }
        return found;
    }
}
