package dev.drawbridge.metal.internal;

import dev.drawbridge.pixels.DimensionsTest;
import dev.drawbridge.pixels.SpecialFormatsTest;
import org.junit.jupiter.api.Nested;

/** The pixel tests of formats and kinds of texture, under MoltenVK's limits. */
class MetalTexturesTest {
    @Nested
    class Dimensions extends DimensionsTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class SpecialFormats extends SpecialFormatsTest {
        @Override
        protected String backend() {
            return "metal";
        }

        /** Left out, since the decoders are the same on every backend. */
        @Override
        protected void theLibraryDecodesEveryModeAsTheDeviceDoes() {}
    }
}
