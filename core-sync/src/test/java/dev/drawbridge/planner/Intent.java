package dev.drawbridge.planner;

import dev.drawbridge.Rect;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the guest knows of one draw or dispatch, and a device cannot see. The planner may split, merge and rewrite draws, so
 * one is known by its number of triangles, and digests are sums over those. A dispatch or a blit counts as one triangle.
 */
final class Intent {
    enum Input {
        VERTICES,
        /** Uniforms and push constants alike, since the one may be passed as the other. */
        CONSTANTS,
        STORAGE
    }

    /** Its place in the guest's log. */
    final int call;

    /** An input that holds what a shader wrote is left out. */
    final Map<Input, Long> expected = new EnumMap<>(Input.class);

    final Map<Input, Long> found = new EnumMap<>(Input.class);

    int trianglesLeft = 1;
    int targetMask;
    int storageBytes;
    boolean noOverlap;

    /** Null where nothing is promised. */
    @Nullable
    Rect covered;

    @Nullable
    Rect sampled;

    Intent(int call) {
        this.call = call;
    }

    static long digest(int salt, int sizeBytes, IntUnaryOperator byteAt) {
        long digest = salt + 1L;
        for (int i = 0; i < sizeBytes; i++) {
            digest = (digest ^ (byteAt.applyAsInt(i) & 0xFF)) * 0x9E3779B97F4A7C15L;
            digest ^= digest >>> 29;
        }
        return digest;
    }

    void find(Input input, long digest) {
        found.merge(input, digest, Long::sum);
    }
}
