package dev.drawbridge.plan;

import static dev.drawbridge.spi.Pairs.high;
import static dev.drawbridge.spi.Pairs.low;

import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Pairs;
import dev.drawbridge.spi.device.Encoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Commands packed in three stores that are used again for each batch: numbers, references, and the bytes of push constants,
 * which are in native memory so that a driver can take them where they lie.
 */
final class OpStream {
    private static final Op[] OPS = Op.values();

    private long[] numbers = new long[1024];
    private @Nullable Object[] references = new Object[256];
    private ByteBuffer pushed = newPushed(4096);
    private int numberCount;
    private int pushedBytes;
    private int nextPushed;
    private int referenceCount;
    private int nextNumber;
    private int nextReference;

    /** The most numbers that one command takes, so that room is made once for each. */
    private static final int MAX_OPERANDS = 8;

    /** Starts a command; the small operand, such as a slot, shares the first number with it. */
    @SuppressWarnings("EnumOrdinal") // The stream never leaves this process.
    OpStream op(Op op, int smallOperand) {
        if (numberCount + MAX_OPERANDS > numbers.length) {
            numbers = Arrays.copyOf(numbers, numbers.length * 2);
        }

        return pair(op.ordinal(), smallOperand);
    }

    OpStream number(long value) {
        numbers[numberCount++] = value;
        return this;
    }

    OpStream pair(int low, int high) {
        return number(Pairs.of(low, high));
    }

    OpStream floats(float low, float high) {
        return pair(Float.floatToRawIntBits(low), Float.floatToRawIntBits(high));
    }

    /** Adds push constants that are the start of an array, and zeros after that. */
    void push(int sizeBytes, byte[] data, int dataBytes) {
        int at = reservePushed(sizeBytes);
        pushed.put(at, data, 0, dataBytes);
        for (int zero = dataBytes; zero < sizeBytes; zero++) {
            pushed.put(at + zero, (byte) 0);
        }
    }

    void push(int sizeBytes, long[] pairs) {
        int at = reservePushed(sizeBytes);
        for (int pair = 0; pair < sizeBytes / Long.BYTES; pair++) {
            pushed.putLong(at + pair * Long.BYTES, pairs[pair]);
        }
    }

    private int reservePushed(int sizeBytes) {
        op(Op.PUSH_CONSTANTS, sizeBytes);
        int at = pushedBytes;
        if (at + sizeBytes > pushed.capacity()) {
            pushed = newPushed(pushed.capacity() * 2).put(0, pushed, 0, at);
        }
        pushedBytes += sizeBytes;
        return at;
    }

    private static ByteBuffer newPushed(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    OpStream reference(Object value) {
        if (referenceCount == references.length) {
            references = Arrays.copyOf(references, references.length * 2);
        }
        references[referenceCount++] = value;
        return this;
    }

    OpStream clearValue(ClearValue value) {
        return number(value.aspects).pair(value.words[0], value.words[1]).pair(value.words[2], value.words[3]);
    }

    /** Replaces a number that has been written. */
    void replacePair(int index, int low, int high) {
        numbers[index] = Pairs.of(low, high);
    }

    /** Returns how many numbers have been written. */
    int length() {
        return numberCount;
    }

    int sizeBytes() {
        return numberCount * Long.BYTES + pushedBytes;
    }

    void reset() {
        Arrays.fill(references, 0, referenceCount, null);
        numberCount = 0;
        pushedBytes = 0;
        referenceCount = 0;
    }

    /** Comes before reading, which a submit that failed does again. */
    void rewind() {
        nextNumber = 0;
        nextPushed = 0;
        nextReference = 0;
    }

    /** Returns how many numbers have been read. */
    int position() {
        return nextNumber;
    }

    long nextNumber() {
        return numbers[nextNumber++];
    }

    /** The cast is left to each caller, where the compiler sees one class. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    <T> T next() {
        return (T) Objects.requireNonNull(references[nextReference++]);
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
    void nextPushConstants(int sizeBytes, Encoder encoder) {
        encoder.pushConstants(pushed, nextPushed, sizeBytes);
        nextPushed += sizeBytes;
    }

    static Op opOf(long header) {
        return OPS[low(header)];
    }

    static float lowFloat(long pair) {
        return Float.intBitsToFloat(low(pair));
    }

    static float highFloat(long pair) {
        return Float.intBitsToFloat(high(pair));
    }
}
