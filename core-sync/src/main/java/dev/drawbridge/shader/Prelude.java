package dev.drawbridge.shader;

import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.ShaderException;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.ShaderStage;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes complete GLSL of the emulator's, for one variant. */
final class Prelude {
    private static final String TEXT = Programs.resource("prelude.glsl");
    private static final String INTERLOCK_EXTENSIONS = """
            #extension GL_ARB_fragment_shader_interlock : require
            #extension GL_EXT_demote_to_helper_invocation : require
            #extension GL_EXT_shader_image_load_formatted : require
            """;
    private static final int CHANNELS = 4;

    private Prelude() {}

    static String around(String glsl, ShaderStage stage, Variant variant) {
        if (glsl.stripLeading().startsWith("#version")) {
            throw new ShaderException(
                    "leave out the #version line: shaders are GLSL 4.50, and the prelude comes first");
        }
        boolean interlocked = stage == ShaderStage.FRAGMENT && variant.ownPixels() == OwnPixelSource.STORAGE;
        boolean changes = stage == ShaderStage.FRAGMENT && variant.changesOutputs();
        if (changes && variant.roundsDepth() && glsl.contains("early_fragment_tests")) {
            throw new ShaderException("early_fragment_tests would test depth before it is rounded");
        }
        StringBuilder source = new StringBuilder("#version 450\n").append(interlocked ? INTERLOCK_EXTENSIONS : "");
        // Extensions must be named before the prelude's declarations.
        glsl.lines()
                .filter(Prelude::namesExtension)
                .forEach(line -> source.append(line).append('\n'));
        source.append("#define DB_%s\n#define DB_OWN_PIXELS_%s\n".formatted(stage, variant.ownPixels()));
        source.append(changes ? outputMacros(variant) : "");
        source.append(TEXT).append("#line 1\n");
        glsl.lines()
                .forEach(line -> source.append(namesExtension(line) ? "" : line).append('\n'));
        return source.append(interlocked || changes ? outerMain(variant, interlocked) : "")
                .toString();
    }

    @SuppressWarnings("EnumOrdinal") // Logic ops are declared in the order of their truth tables.
    private static String outputMacros(Variant variant) {
        return (variant.logicOp() != LogicOp.COPY
                        ? "#define DB_LOGIC_OP " + variant.logicOp().ordinal() + "\n"
                        : "")
                + (variant.keptBits() != 0 ? "#define DB_KEPT_BITS " + variant.keptBits() + "u\n" : "")
                + (variant.roundsDepth() ? "#define DB_DEPTH_16\n" : "");
    }

    private static String outerMain(Variant variant, boolean interlocked) {
        StringBuilder body = new StringBuilder(
                variant.roundsDepth()
                        ? "gl_FragDepth = gl_FragCoord.z; db_main(); gl_FragDepth = db_depth16(gl_FragDepth); "
                        : "db_main(); ");
        new TreeMap<>(variant.logicFormats())
                .forEach((slot, format) -> body.append("db_logic_" + slot + "(uvec4(" + tops(format) + ")); "));
        body.append(variant.keptBits() != 0 ? "db_keep_0(); " : "");
        for (int rest = variant.colorMask(); rest != 0; rest = Slots.rest(rest)) {
            body.append("db_store_").append(Slots.first(rest)).append("(); ");
        }
        return interlocked
                ? "#undef main\nlayout(pixel_interlock_ordered) in;\nvoid main() { beginInvocationInterlockARB(); "
                        + body + "endInvocationInterlockARB(); }\n"
                : "#undef main\nvoid main() { " + body + "}\n";
    }

    private static String tops(Format format) {
        return IntStream.range(0, CHANNELS)
                .mapToObj(channel -> ((1L << FormatTable.row(format).bits(channel)) - 1) + "u")
                .collect(Collectors.joining(", "));
    }

    private static boolean namesExtension(String line) {
        return line.stripLeading().startsWith("#extension");
    }
}
