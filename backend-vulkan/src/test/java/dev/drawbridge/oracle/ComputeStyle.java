package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import java.util.Set;

/** A program for dispatches. Each invocation hashes what it reads into one word of storage slot 1. */
record ComputeStyle(int id, Set<Feature> features, Format textureFormat) {
    static final int GROUP_SIZE = 4;

    enum Feature {
        /** Reads a word of slot 0. */
        READS_STORAGE,
        /** Reads the word that it then writes. */
        ACCUMULATES,
        /** Writes a word of slot 2 too. */
        SECOND_OUTPUT,
        UNIFORMS,
        TEXTURE,
        /** Reads a texel of storage image 0. */
        READS_IMAGE,
        /** Reads a texel of storage image 1, and then writes it. */
        REWRITES_IMAGE
    }

    Format imageFormat() {
        return BoundImage.formatLike(textureFormat);
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }
}
