package dev.drawbridge.shader;

import dev.drawbridge.Blend;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Stencil;
import dev.drawbridge.format.Limits;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the GLSL around a fragment shader that rounds and blends the targets whose own pixel it reads.
 *
 * <p>Under an interlock a fragment must know what the attachments will hold once it has been written, and GPUs round and blend as
 * they like. So on every rung the shader does that itself, and hands over values that a target holds exactly. The functions are those
 * of {@code output-stage.glsl}. Steps run in the order in which they are added.
 */
@SuppressWarnings("EnumOrdinal") // The enums are released API, so their order is fixed.
public final class OutputStage {
    private static final int ALPHA = 3;

    private final boolean interlocked;
    private final StringBuilder declarations = new StringBuilder();
    private final List<String> before = new ArrayList<>();
    private final List<String> after = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** The first holds serials. */
    private int ledgerLayers = 1;

    /** Without an interlock, all that only the ledger needs is left out, so that more states share a variant. */
    public OutputStage(boolean interlocked) {
        this.interlocked = interlocked;
    }

    public int ledgerLayers() {
        return ledgerLayers;
    }

    /**
     * Reads a target before the shader runs.
     *
     * @param changes whether the draw may change it
     * @param writeMask the channels that a fragment that passes writes
     * @param keptBits those of red that it leaves all the same
     */
    public void read(int slot, Format format, boolean changes, int writeMask, int keptBits, LogicOp op) {
        TexelCodes codes = new TexelCodes(format);
        boolean noted = interlocked && changes;
        declarations.append("const DbTarget db_target%s = DbTarget(%1$s, %s, %s, %su, %s, %s, %s);\n"
                .formatted(
                        slot,
                        codes.meaning(),
                        codes.written(noted ? writeMask : 0, keptBits),
                        noted ? op.ordinal() : 0,
                        codes.starts(),
                        noted ? ledgerLayers : 0,
                        noted ? codes.words() : 0));
        before.add((slot == Limits.DEPTH_SLOT ? "db_beginDepth(db_target%s);" : "db_begin_%s(db_target%1$s);")
                .formatted(slot));
        if (noted) {
            ledgerLayers += codes.words();
            notes.add("db_note(db_target%s);".formatted(slot));
        }
    }

    /** Has the device test depth and stencil before the shader runs. */
    public void testEarly() {
        declarations.append("layout(early_fragment_tests) in;\n");
    }

    /** Has it test them afterwards, by setting the fragment's depth. */
    public void testLate() {
        before.add("gl_FragDepth = gl_FragCoord.z;");
    }

    /** Repeats the device's test of a depth that the shader sets. */
    public void testDepth(DepthStencil tests) {
        after.add("db_passes = db_passesDepth(db_target8, %s, clamp(gl_FragDepth, 0.0, 1.0));"
                .formatted(tests.depthCompare().ordinal()));
    }

    /** Repeats the test of a stencil that is the top bits of colour target 0's alpha, or of its only channel. */
    public void testStencil(DepthStencil tests, int bits, boolean packed) {
        String place = "%s, %su, %su".formatted(packed ? 0 : ALPHA, packed ? Short.SIZE - bits : 0, (1 << bits) - 1);
        after.add(
                "if (gl_FrontFacing) db_testStencil(%s, db_references.x, %s); else db_testStencil(%s, db_references.y, %2$s);"
                        .formatted(glsl(tests.front()), place, glsl(tests.back())));
    }

    private static String glsl(Stencil test) {
        return "DbStencil(%s, %s, %s, %s, %su, %su)"
                .formatted(
                        test.compare().ordinal(),
                        test.onFail().ordinal(),
                        test.onDepthFail().ordinal(),
                        test.onPass().ordinal(),
                        test.compareMask(),
                        test.writeMask());
    }

    public void writeDepth() {
        after.add("db_write(db_target8, db_encode(db_target8, vec4(clamp(gl_FragDepth, 0.0, 1.0))));");
    }

    /** Blends and rounds the colour of a target that has been read. */
    public void writeColor(int slot, Blend blend) {
        String color = "db_color_%s()".formatted(slot);
        if (blend.isEnabled()) {
            declarations.append("""
                    vec4 db_blend%s(DbTarget target, vec4 source) {
                        precise vec4 color = %s;
                        precise vec4 alpha = %s;
                        return vec4(color.rgb, alpha.a);
                    }
                    """.formatted(slot, glsl(blend.color()), glsl(blend.alpha())));
            color = "db_blend%s(db_target%1$s, db_clamp(db_target%1$s, %s))".formatted(slot, color);
        }
        after.add("db_finish_%s(db_target%1$s, %s);".formatted(slot, color));
    }

    private static String glsl(Blend.Equation equation) {
        String source = term("source", equation.source());
        String target = term("db_clamp(target, db_held(target))", equation.target());
        return switch (equation.op()) {
            case ADD -> source + " + " + target;
            case SUBTRACT -> source + " - " + target;
            case REVERSE_SUBTRACT -> target + " - " + source;
            case MIN -> "min(source, db_held(target))";
            case MAX -> "max(source, db_held(target))";
        };
    }

    /** Zero times an infinity is zero here. */
    private static String term(String value, Blend.Factor factor) {
        return factor == Blend.Factor.ZERO ? "vec4(0)" : "%s * db_clamp(target, %s)".formatted(value, glsl(factor));
    }

    private static String glsl(Blend.Factor factor) {
        String value =
                switch (factor) {
                    case ZERO -> "vec4(0)";
                    case ONE -> "vec4(1)";
                    case SOURCE_COLOR, ONE_MINUS_SOURCE_COLOR -> "source";
                    case SOURCE_ALPHA, ONE_MINUS_SOURCE_ALPHA -> "source.aaaa";
                    case TARGET_COLOR, ONE_MINUS_TARGET_COLOR -> "db_held(target)";
                    case TARGET_ALPHA, ONE_MINUS_TARGET_ALPHA -> "db_held(target).aaaa";
                    case CONSTANT_COLOR, ONE_MINUS_CONSTANT_COLOR -> "db_clamp(target, db_blendConstant)";
                    case CONSTANT_ALPHA, ONE_MINUS_CONSTANT_ALPHA -> "db_clamp(target, db_blendConstant).aaaa";
                    case SECOND_COLOR, ONE_MINUS_SECOND_COLOR -> "db_clamp(target, db_secondColor())";
                    case SECOND_ALPHA, ONE_MINUS_SECOND_ALPHA -> "db_clamp(target, db_secondColor()).aaaa";
                    case SOURCE_ALPHA_SATURATE -> "vec4(vec3(min(source.a, 1.0 - db_held(target).a)), 1)";
                };
        return factor.name().startsWith("ONE_MINUS") ? "1.0 - " + value : value;
    }

    /** Returns what follows the shader's own text: it defines {@code db_before} and {@code db_after}. */
    String text() {
        return "%svoid db_before() { db_here = ivec2(gl_FragCoord.xy); %s%s }\nvoid db_after() { %s %s%s }\n"
                .formatted(
                        declarations,
                        interlocked ? "db_openLedger(); " : "",
                        String.join(" ", before),
                        String.join(" ", after),
                        String.join(" ", notes),
                        interlocked ? " db_closeLedger();" : "");
    }

    boolean isInterlocked() {
        return interlocked;
    }
}
