package dev.drawbridge.capture;

import dev.drawbridge.Blend;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Program;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import dev.drawbridge.Tiling;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.Slots;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The fields of the API's values. Each is written and read side by side, so that the two cannot drift apart. */
final class Values {
    static final int MAX_PICTURE_BYTES = 128 << 20;

    /** In place of a pitch, which cannot be 0. */
    private static final int LAYOUT_FOLLOWS = 0;

    /** Likewise, and before that. */
    private static final int SAMPLES_FOLLOW = -1;

    private Values() {}

    static RecordWriter put(RecordWriter out, Surface surface) {
        out.number(surface.address())
                .name(surface.format())
                .number(surface.width())
                .number(surface.height());
        if (surface.samples() > 1) {
            out.number(SAMPLES_FOLLOW).number(surface.samples());
        }
        if (surface.swap() != ByteSwap.NONE || !surface.tiling().equals(Tiling.LINEAR)) {
            put(out.number(LAYOUT_FOLLOWS), surface.tiling()).name(surface.swap());
        }
        return out.number(surface.pitchBytes());
    }

    static Surface surface(RecordReader in) throws IOException {
        Surface surface = Surface.of(in.number(), in.name(Format.class), in.integer(), in.integer());
        int pitchBytes = in.integer();
        if (pitchBytes == SAMPLES_FOLLOW) {
            surface = surface.withSamples(in.integer());
            pitchBytes = in.integer();
        }
        return pitchBytes == LAYOUT_FOLLOWS
                ? surface.withTiling(tiling(in))
                        .withSwap(in.name(ByteSwap.class))
                        .withPitch(in.integer())
                : surface.withPitch(pitchBytes);
    }

    /** Its table is written the first time only, since it may be as large as a picture. */
    static RecordWriter put(RecordWriter out, Tiling tiling) {
        if (out.share(tiling)) {
            int elements = tiling.tileWidth() * tiling.tileHeight();
            out.number(tiling.tileWidth()).number(elements);
            for (int at = 0; at < elements; at++) {
                out.number(tiling.position(at % tiling.tileWidth(), at / tiling.tileWidth()));
            }
        }
        return out;
    }

    static Tiling tiling(RecordReader in) throws IOException {
        return in.shared(Tiling.class, Values::tileTable);
    }

    static Tiling tileTable(RecordReader in) throws IOException {
        int width = in.integer();
        int[] positions = new int[Limits.check("the size of a tile", in.count(), 0, Limits.TILE_POSITIONS)];
        for (int at = 0; at < positions.length; at++) {
            positions[at] = in.integer();
        }
        return width == 0
                ? Tiling.MORTON
                : Tiling.ofAddresses(width, positions.length / width, (x, y) -> positions[y * width + x]);
    }

    /** Returns the size of a shown surface's packed rows, if it is within the limit. */
    static int pictureBytes(Surface surface) {
        long bytes =
                (long) surface.width() * surface.height() * surface.format().texelBytes();
        return Limits.check("the size of a picture", bytes, 1, MAX_PICTURE_BYTES);
    }

    static RecordWriter put(RecordWriter out, Blend blend) {
        return put(put(out, blend.color()), blend.alpha()).number(blend.writeMask());
    }

    static Blend blend(RecordReader in) throws IOException {
        return Blend.of(equation(in), equation(in)).withWriteMask(in.integer());
    }

    private static RecordWriter put(RecordWriter out, Blend.Equation equation) {
        return out.name(equation.source()).name(equation.op()).name(equation.target());
    }

    private static Blend.Equation equation(RecordReader in) throws IOException {
        return new Blend.Equation(in.name(Blend.Factor.class), in.name(Blend.Op.class), in.name(Blend.Factor.class));
    }

    static RecordWriter put(RecordWriter out, DepthStencil tests) {
        return put(put(out.name(tests.depthCompare()).flag(tests.writesDepth()), tests.front()), tests.back());
    }

    static DepthStencil depthStencil(RecordReader in) throws IOException {
        return DepthStencil.depth(in.name(Compare.class), in.flag()).withStencil(stencil(in), stencil(in));
    }

    private static RecordWriter put(RecordWriter out, Stencil stencil) {
        return out.name(stencil.compare())
                .name(stencil.onFail())
                .name(stencil.onDepthFail())
                .name(stencil.onPass())
                .number(stencil.compareMask())
                .number(stencil.writeMask());
    }

    private static Stencil stencil(RecordReader in) throws IOException {
        return new Stencil(
                in.name(Compare.class),
                in.name(Stencil.Op.class),
                in.name(Stencil.Op.class),
                in.name(Stencil.Op.class),
                in.integer(),
                in.integer());
    }

    static RecordWriter putLayout(RecordWriter out, PipelineState state) {
        out.number(state.instanceStreamMask).number(state.cornerMask).number(state.attributes.size());
        for (VertexLayout.Attribute attribute : state.attributes) {
            out.number(attribute.location())
                    .number(attribute.stream())
                    .number(attribute.offsetBytes())
                    .name(attribute.format());
        }
        for (int location = 0; location < Limits.ATTRIBUTES; location++) {
            if (state.swaps[location] != ByteSwap.NONE) {
                out.number(location).name(state.swaps[location]);
            }
        }
        return out;
    }

    static VertexLayout layout(RecordReader in) throws IOException {
        VertexLayout layout = VertexLayout.EMPTY;
        for (int rest = in.integer(); rest != 0; rest = Slots.rest(rest)) {
            layout = layout.withInstanceStream(Slots.first(rest));
        }
        int cornerMask = in.integer();
        layout = layout.withCorners(IntStream.range(0, Integer.SIZE)
                .filter(location -> Slots.has(cornerMask, location))
                .toArray());
        for (int left = in.count(); left > 0; left--) {
            layout = layout.with(in.integer(), in.integer(), in.integer(), in.name(VertexFormat.class));
        }
        while (in.hasMore()) {
            int location = in.integer();
            layout = layout.withSwap(in.name(ByteSwap.class), location);
        }
        return layout;
    }

    static RecordWriter put(RecordWriter out, ProgramSource source) {
        out.number(source.glsl().size());
        source.glsl().forEach(out::text);
        out.number(source.spirv().size());
        for (int[] words : source.spirv()) {
            Arrays.stream(words).forEach(out.number(words.length)::number);
        }
        source.linkages().forEach(linkage -> LinkageValues.put(out, linkage));
        return out;
    }

    static Program program(RecordReader in, Drawbridge bridge) throws IOException {
        int glslStages = in.count();
        Program fromGlsl =
                switch (glslStages) {
                    case 1 -> bridge.computeProgram(in.text());
                    case 2 -> bridge.program(in.text(), in.text());
                    default -> null;
                };
        int spirvStages = in.count();
        if (fromGlsl != null && spirvStages == 0) {
            return fromGlsl;
        }
        if (glslStages != 0 || spirvStages < 1 || spirvStages > 2) {
            throw RecordReader.damaged("a program has %d GLSL and %d SPIR-V stages".formatted(glslStages, spirvStages));
        }
        ByteBuffer first = spirv(in);
        if (spirvStages == 1) {
            return bridge.computeProgram(first, LinkageValues.read(in));
        }
        ByteBuffer fragment = spirv(in);
        return bridge.program(first, LinkageValues.read(in), fragment, LinkageValues.read(in));
    }

    private static ByteBuffer spirv(RecordReader in) throws IOException {
        int words = Limits.check("the number of SPIR-V words", in.count(), 0, Limits.SPAN_BYTES / Integer.BYTES);
        ByteBuffer bytes = ByteBuffer.allocate(words * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            bytes.putInt(in.integer());
        }
        return bytes.flip();
    }
}
