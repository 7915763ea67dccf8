package dev.drawbridge.metal.internal;

import dev.drawbridge.Options;
import dev.drawbridge.pixels.AlphaStencilTest;
import dev.drawbridge.pixels.BetweenDrawsTest;
import dev.drawbridge.pixels.BlendTest;
import dev.drawbridge.pixels.DetailTest;
import dev.drawbridge.pixels.FloatDepthTest;
import dev.drawbridge.pixels.GeometryTest;
import dev.drawbridge.pixels.IndirectTest;
import dev.drawbridge.pixels.LogicOpTest;
import dev.drawbridge.pixels.MultisampleTest;
import dev.drawbridge.pixels.OutlineTest;
import dev.drawbridge.pixels.PrimitiveTest;
import dev.drawbridge.pixels.SamplerStateTest;
import dev.drawbridge.pixels.StorageTest;
import dev.drawbridge.pixels.VertexFormatTest;
import java.util.List;
import org.junit.jupiter.api.Nested;

/** The pixel tests of what MoltenVK's limits bear on. */
class MetalPixelsTest {

    @Nested
    class StencilInAlpha extends AlphaStencilTest {
        @Override
        protected String backend() {
            return "metal";
        }

        @Override
        protected List<Options> ways() {
            return List.of(Options.DEFAULTS);
        }
    }

    @Nested
    class DepthInFloats extends FloatDepthTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Indirect extends IndirectTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Outlines extends OutlineTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Detail extends DetailTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Multisampling extends MultisampleTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Samplers extends SamplerStateTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class LogicOps extends LogicOpTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Blending extends BlendTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Storage extends StorageTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Primitives extends PrimitiveTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class VertexFormats extends VertexFormatTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class BetweenDraws extends BetweenDrawsTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }

    @Nested
    class Geometry extends GeometryTest {
        @Override
        protected String backend() {
            return "metal";
        }
    }
}
