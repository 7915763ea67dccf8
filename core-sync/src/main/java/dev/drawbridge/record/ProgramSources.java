package dev.drawbridge.record;

import dev.drawbridge.Linkage;
import dev.drawbridge.ShaderException;
import dev.drawbridge.spi.ProgramSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies the shaders that an emulator gives. One that does nothing stands in for a missing fragment shader, and has every variant. */
final class ProgramSources {
    private static final String EMPTY_GLSL = "void main() {}";

    /** The header; then the capability, memory model, entry point, origin, two types and a function that returns. */
    private static final int[] EMPTY_FRAGMENT = {
        0x07230203,
        0x10000,
        0,
        5,
        0,
        0x20011,
        1,
        0x3000E,
        0,
        1,
        0x5000F,
        4,
        1,
        0x6E69616D,
        0,
        0x30010,
        1,
        7,
        0x20013,
        2,
        0x30021,
        3,
        2,
        0x50036,
        2,
        1,
        0,
        3,
        0x200F8,
        4,
        0x100FD,
        0x10038
    };

    private ProgramSources() {}

    static ProgramSource of(String vertexGlsl, @Nullable String fragmentGlsl) {
        return new ProgramSource(List.of(vertexGlsl, Objects.requireNonNullElse(fragmentGlsl, EMPTY_GLSL)), List.of());
    }

    static ProgramSource of(
            ByteBuffer vertexSpirv, Linkage vertex, @Nullable ByteBuffer fragmentSpirv, Linkage fragment) {
        return fragmentSpirv == null
                ? new ProgramSource(
                        List.of(),
                        List.of(words(vertexSpirv), EMPTY_FRAGMENT.clone()),
                        List.of(vertex, Linkage.DEFAULT))
                : new ProgramSource(
                        List.of(), List.of(words(vertexSpirv), words(fragmentSpirv)), List.of(vertex, fragment));
    }

    static ProgramSource of(String computeGlsl) {
        return new ProgramSource(List.of(computeGlsl), List.of());
    }

    static ProgramSource of(ByteBuffer computeSpirv, Linkage linkage) {
        return new ProgramSource(List.of(), List.of(words(computeSpirv)), List.of(linkage));
    }

    private static int[] words(ByteBuffer spirv) {
        if (spirv.remaining() % Integer.BYTES != 0) {
            throw new ShaderException("SPIR-V is made of 32-bit words, but this has " + spirv.remaining() + " bytes");
        }
        int[] words = new int[spirv.remaining() / Integer.BYTES];
        spirv.duplicate().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(words);
        return words;
    }
}
