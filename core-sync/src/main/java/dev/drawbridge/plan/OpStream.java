package dev.drawbridge.plan;

import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.device.Encoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Commands packed in two arrays that are used again for each batch: numbers in one, references in the other. */
final class OpStream {
    private static final Op[] OPS = Op.values();

    private long[] numbers = new long[1024];
    private @Nullable Object[] references = new Object[256];
    private int numberCount;
    private int referenceCount;
    private int nextNumber;
    private int nextReference;

    /** The most numbers and references that one command takes, so that room is made once for each. */
    private static final int MAX_OPERANDS = 24;

    /** Starts a command; the small operand, such as a slot, shares the first number with it. */
    @SuppressWarnings("EnumOrdinal") // The stream never leaves this process.
    OpStream op(Op op, int smallOperand) {
        if (numberCount + MAX_OPERANDS > numbers.length) {
            numbers = Arrays.copyOf(numbers, numbers.length * 2);
        }
        if (referenceCount + MAX_OPERANDS > references.length) {
            references = Arrays.copyOf(references, references.length * 2);
        }
        return pair(op.ordinal(), smallOperand);
    }

    OpStream number(long value) {
        numbers[numberCount++] = value;
        return this;
    }

    OpStream pair(int low, int high) {
        return number(Integer.toUnsignedLong(low) | (long) high << Integer.SIZE);
    }

    OpStream floats(float low, float high) {
        return pair(Float.floatToRawIntBits(low), Float.floatToRawIntBits(high));
    }

    /** Writes the start of a little-endian buffer, and zeros after it, as a count of numbers. */
    void bytes(ByteBuffer data, int sizeBytes, int count) {
        int whole = sizeBytes / Long.BYTES;
        for (int i = 0; i < whole; i++) {
            numbers[numberCount + i] = data.getLong(i * Long.BYTES);
        }
        if (whole < count) {
            Arrays.fill(numbers, numberCount + whole, numberCount + count, 0);
            for (int at = whole * Long.BYTES; at < sizeBytes; at++) {
                numbers[numberCount + whole] |= (data.get(at) & 0xFFL) << (at % Long.BYTES * Byte.SIZE);
            }
        }
        numberCount += count;
    }

    OpStream reference(Object value) {
        references[referenceCount++] = value;
        return this;
    }

    OpStream clearValue(ClearValue value) {
        return number(value.aspects).pair(value.words[0], value.words[1]).pair(value.words[2], value.words[3]);
    }

    /** Replaces a number that has been written. */
    void replacePair(int index, int low, int high) {
        numbers[index] = Integer.toUnsignedLong(low) | (long) high << Integer.SIZE;
    }

    /** Returns how many numbers have been written. */
    int length() {
        return numberCount;
    }

    void reset() {
        Arrays.fill(references, 0, referenceCount, null);
        numberCount = 0;
        referenceCount = 0;
    }

    /** Comes before reading, which a submit that failed does again. */
    void rewind() {
        nextNumber = 0;
        nextReference = 0;
    }

    /** Returns how many numbers have been read. */
    int position() {
        return nextNumber;
    }

    long nextNumber() {
        return numbers[nextNumber++];
    }

    <T> T next(Class<T> type) {
        return type.cast(Objects.requireNonNull(references[nextReference++]));
    }

    ClearValue nextClearValue(ClearValue into) {
        into.aspects = (int) nextNumber();
        for (int word = 0; word < into.words.length; word += 2) {
            long pair = nextNumber();
            into.words[word] = low(pair);
            into.words[word + 1] = high(pair);
        }
        return into;
    }

    /** Reads push constants without copying them. */
    void nextPushConstants(int pairs, Encoder encoder) {
        encoder.pushConstants(numbers, nextNumber, pairs);
        nextNumber += pairs;
    }

    static Op opOf(long header) {
        return OPS[low(header)];
    }

    static int low(long pair) {
        return (int) pair;
    }

    static int high(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }

    static float lowFloat(long pair) {
        return Float.intBitsToFloat(low(pair));
    }

    static float highFloat(long pair) {
        return Float.intBitsToFloat(high(pair));
    }
}
