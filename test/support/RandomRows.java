import static org.apache.paimon.types.DataTypes.*;

import org.apache.paimon.data.*;
import org.apache.paimon.data.serializer.InternalRowSerializer;
import org.apache.paimon.utils.SerializationUtils;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.*;

/** Prints seeded rows, a line each: as Paimon serializes it, and as text. Both are in Base64. */
public class RandomRows {
    static final Random RANDOM = new Random(2026);
    static final List<Object> values = new ArrayList<>();
    static final List<Object> texts = new ArrayList<>();

    static void add(Object value, Object text) {
        boolean isNull = RANDOM.nextInt(6) == 0;
        values.add(isNull ? null : value);
        texts.add(isNull ? null : text);
    }

    static String text() {
        return "a\u6e56bcdefghijklmno".substring(0, RANDOM.nextInt(16));
    }

    static void addAll() {
        Object[] plain = {
            RANDOM.nextBoolean(),
            (byte) RANDOM.nextInt(),
            (short) RANDOM.nextInt(),
            RANDOM.nextInt(),
            RANDOM.nextLong(),
            RANDOM.nextInt(1000) + 0.5
        };
        for (Object each : plain) add(each, each);
        String text = text();
        add(BinaryString.fromString(text), text);
        for (int precision : new int[] {18, 38}) {
            BigInteger unscaled =
                    new BigInteger(precision * 3, RANDOM)
                            .subtract(BigInteger.TWO.pow(precision * 3 - 1));
            add(Decimal.fromBigDecimal(new BigDecimal(unscaled, 2), precision, 2), unscaled);
        }
        for (int nanos : new int[] {0, RANDOM.nextInt(1_000_000)}) {
            long millis = RANDOM.nextLong() >> 22;
            add(Timestamp.fromEpochMillis(millis, nanos), millis * 1_000_000 + nanos);
        }
        Short[] shorts = new Short[RANDOM.nextInt(40)];
        for (int at = 0; at < shorts.length; at += 2) shorts[at] = (short) RANDOM.nextInt();
        add(new GenericArray(shorts), Arrays.asList(shorts));
        long number = RANDOM.nextLong();
        add(
                new GenericMap(Map.of(BinaryString.fromString(text), number)),
                List.of(List.of(text, number)));
        add(GenericRow.of(BinaryString.fromString(text)), List.of(text));
    }

    public static void main(String[] args) throws Exception {
        InternalRowSerializer serializer =
                new InternalRowSerializer(
                        BOOLEAN(),
                        TINYINT(),
                        SMALLINT(),
                        INT(),
                        BIGINT(),
                        DOUBLE(),
                        STRING(),
                        DECIMAL(18, 2),
                        DECIMAL(38, 2),
                        TIMESTAMP(3),
                        TIMESTAMP(9),
                        ARRAY(SMALLINT()),
                        MAP(STRING(), BIGINT()),
                        ROW(STRING()));
        Base64.Encoder base64 = Base64.getEncoder();
        for (int row = 0; row < 500; row++) {
            values.clear();
            texts.clear();
            addAll();
            byte[] bytes =
                    SerializationUtils.serializeBinaryRow(
                            serializer.toBinaryRow(GenericRow.of(values.toArray())));
            System.out.println(
                    base64.encodeToString(bytes)
                            + " "
                            + base64.encodeToString(texts.toString().getBytes("UTF-8")));
        }
    }
}
