package dev.drawbridge.coherence;

import dev.drawbridge.ByteSwap;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How the guest's elements become the device's: for each byte of one, the guest byte that it takes, or a constant. */
public final class ByteMap {
    private static final AtomicLong LAST_ID = new AtomicLong();
    private static final Map<ByteMap, Long> IDS = Collections.synchronizedMap(new WeakHashMap<>());
    private static final ByteMap[] SWAPS = IntStream.range(0, ByteSwap.values().length)
            .mapToObj(mask -> new ByteMap(Integer.BYTES, new int[] {mask, 1 ^ mask, 2 ^ mask, 3 ^ mask}))
            .toArray(ByteMap[]::new);

    /** The same for equal maps, so that a mesh is converted once for all the states that it is drawn in. */
    final long id;

    final int guestStrideBytes;

    /** An offset in the guest's element, or a {@link #constant}. There are whole words of them. */
    final int[] sources;

    public ByteMap(int guestStrideBytes, int[] sources) {
        this.guestStrideBytes = guestStrideBytes;
        this.sources = sources;
        id = IDS.computeIfAbsent(this, unused -> LAST_ID.incrementAndGet());
    }

    public static ByteMap of(ByteSwap swap) {
        return SWAPS[swap.mask()];
    }

    public static int constant(int value) {
        return ~(value & 0xFF);
    }

    /** Fills whole elements of the result. The guest's bytes are zero from their end on. */
    void apply(byte[] guest, int start, int end, byte[] result, int resultBytes) {
        for (int at = 0; at < sources.length; at++) {
            int source = sources[at];
            long from = (long) start + source;
            for (int to = at; to < resultBytes; to += sources.length, from += guestStrideBytes) {
                result[to] = source < 0 ? (byte) ~source : from < end ? guest[(int) from] : 0;
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ByteMap that
                && guestStrideBytes == that.guestStrideBytes
                && Arrays.equals(sources, that.sources);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(sources) * 31 + guestStrideBytes;
    }
}
