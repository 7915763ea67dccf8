package dev.drawbridge.oracle;

import dev.drawbridge.Blend;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Primitive;
import dev.drawbridge.Stencil;
import dev.drawbridge.Texture;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A program for draws with all the state that its pipeline depends on. A setup has few, since pipelines are slow to make.
 *
 * @param textureFormat that of its textures, if it has any; software renderers compile for it too
 * @param depthFormat that for which its shader writes depth, even if the tests are off
 */
record DrawStyle(
        int id,
        Primitive primitive,
        Set<Feature> features,
        List<VertexStream> streams,
        Format textureFormat,
        List<Target> targets,
        @Nullable Format depthFormat,
        @Nullable Depth depth,
        LogicOp logicOp,
        AlphaStencil alphaStencil) {

    static final int FIRST_VERTEX_LOCATION = 8;

    enum Feature {
        /** Each instance is one rectangle on pixel edges with one value, which stays exact at any render scale. */
        BOXES,
        VERTEX_AND_INSTANCE_INDEX,
        VERTEX_UNIFORMS,
        FRAGMENT_UNIFORMS,
        /** Its blocks are too large to be pushed. */
        LARGE_UNIFORMS,
        /** Only then may the library push the uniforms. Depth comes from the hash. */
        NO_PUSH_CONSTANTS,
        VERTEX_TEXTURE,
        FRAGMENT_TEXTURE,
        /** Reads a texel of each level, in host pixels. */
        ALL_LEVELS,
        READS_STORAGE,
        ADDS_TO_STORAGE,
        READS_IMAGE,
        ADDS_TO_IMAGE,
        DISCARDS,
        CULLS_BACK,
        LAST_PROVOKES,
        /** Rectangles are formed by the shader, which has the first vertex's first attribute too. */
        SEES_BOTH_VERTICES,
        /** Only where it has 16-bit depth, which a float holds exactly. */
        READS_OWN_DEPTH,
        /** At most one of these three gives its textures' kind. */
        LINES,
        VOLUMES,
        TEXEL_BUFFERS
    }

    static final List<Feature> TEXTURE_KINDS = List.of(Feature.LINES, Feature.VOLUMES, Feature.TEXEL_BUFFERS);

    Texture.Kind textureKind() {
        if (textureFormat.hasDepth()) {
            return Texture.Kind.FLAT;
        } else if (has(Feature.LINES)) {
            return Texture.Kind.LINE;
        }
        return has(Feature.VOLUMES)
                ? Texture.Kind.VOLUME
                : has(Feature.TEXEL_BUFFERS) ? Texture.Kind.BUFFER : Texture.Kind.FLAT;
    }

    record Attribute(int offsetBytes, VertexFormat format, ByteSwap swap) {
        Attribute(int offsetBytes, VertexFormat format) {
            this(offsetBytes, format, ByteSwap.NONE);
        }

        int endBytes() {
            return offsetBytes + Layouts.wholeUnits(format.sizeBytes(), swap);
        }

        @Override
        public String toString() {
            return format + " at " + offsetBytes + (swap == ByteSwap.NONE ? "" : " " + swap);
        }
    }

    /** Its attributes are in rising order. */
    record VertexStream(int strideBytes, boolean perInstance, List<Attribute> attributes) {
        int startBytes() {
            return attributes.get(0).offsetBytes();
        }

        int endBytes() {
            return attributes.get(attributes.size() - 1).endBytes();
        }
    }

    record Target(int slot, Format format, int writeMask, boolean additive, boolean readsOwnPixel) {
        Blend blend() {
            return (additive ? Blend.of(Blend.Factor.ONE, Blend.Factor.ONE) : Blend.OFF).withWriteMask(writeMask);
        }
    }

    record Depth(Compare compare, boolean writesDepth, Stencil stencil) {
        boolean writes() {
            return writesDepth || stencil.writeMask() != 0;
        }
    }

    /** The stencil as so many bits of colour target 0; with none, it is the depth target's. */
    record AlphaStencil(int bits, Stencil test) {
        static final AlphaStencil NONE = new AlphaStencil(0, Stencil.OFF);

        boolean isTested() {
            return !test.equals(Stencil.OFF);
        }
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    boolean drawsLines() {
        return primitive == Primitive.LINES || primitive == Primitive.LINE_STRIP || primitive == Primitive.LINE_LOOP;
    }

    /** The first attribute spans them. */
    boolean drawsRectangles() {
        return primitive == Primitive.RECTANGLES;
    }

    boolean formsRectangles() {
        return drawsRectangles() && has(Feature.SEES_BOTH_VERTICES);
    }

    boolean hashesVertexIndex() {
        return !drawsRectangles() && !has(Feature.BOXES);
    }

    boolean readsOwnDepth() {
        return has(Feature.READS_OWN_DEPTH) && depth != null && depthFormat == Format.D16_UNORM;
    }

    /** A device without logic ops reads the pixel for them, and a stencil in alpha may be mended after each primitive. */
    boolean mayReadOwnPixel() {
        return logicOp != LogicOp.COPY
                || alphaStencil.isTested()
                || readsOwnDepth()
                || targets.stream().anyMatch(Target::readsOwnPixel);
    }

    /** Numbers the attributes through all streams, and adds one that the shader ignores, in a stream that is not bound. */
    VertexLayout layout() {
        VertexLayout layout = VertexLayout.EMPTY.with(9, 5, 0, VertexFormat.UINT32);
        int location = 0;
        for (int stream = 0; stream < streams.size(); stream++) {
            for (Attribute attribute : streams.get(stream).attributes()) {
                layout = layout.with(location, stream, attribute.offsetBytes(), attribute.format())
                        .withSwap(attribute.swap(), location++);
            }
            layout = streams.get(stream).perInstance() ? layout.withInstanceStream(stream) : layout;
        }
        if (formsRectangles()) {
            Attribute corner = streams.get(0).attributes().get(0);
            return layout.with(FIRST_VERTEX_LOCATION, 0, corner.offsetBytes(), corner.format())
                    .withSwap(corner.swap(), FIRST_VERTEX_LOCATION)
                    .withFirstVertex(FIRST_VERTEX_LOCATION);
        }
        return drawsRectangles() ? layout.withCorners(0) : layout;
    }

    DepthStencil depthStencil() {
        DepthStencil tests =
                depth == null ? DepthStencil.OFF : DepthStencil.depth(depth.compare(), depth.writesDepth());
        return tests.withStencil(stencil(), stencil());
    }

    Stencil stencil() {
        return depth == null || alphaStencil.bits() != 0 ? alphaStencil.test() : depth.stencil();
    }
}
