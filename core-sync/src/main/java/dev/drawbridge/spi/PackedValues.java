package dev.drawbridge.spi;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Stencil;

/**
 * The larger fields of a {@link PipelineKey} as numbers, from the lowest bits:
 *
 * <pre>
 * blend         | colour equation 13 | alpha equation 13 | write mask 4 |
 * equation      | source 5 | target 5 | op 3 |
 * depth-stencil | front 28 | back 28 | compare 3 | writes 1 |
 * stencil       | compare 3 | fail 3 | depth fail 3 | pass 3 | compare mask 8 | write mask 8 |
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // The enums are released API, so their order is fixed.
final class PackedValues {
    private PackedValues() {}

    static long of(Blend blend) {
        return of(blend.color()) | of(blend.alpha()) << 13 | blend.writeMask() << 26;
    }

    static Blend blend(long bits) {
        return Blend.of(equation(bits), equation(bits >> 13)).withWriteMask(field(bits, 26, 4));
    }

    private static int of(Blend.Equation equation) {
        return equation.source().ordinal()
                | equation.target().ordinal() << 5
                | equation.op().ordinal() << 10;
    }

    private static Blend.Equation equation(long bits) {
        Blend.Factor[] factors = Blend.Factor.values();
        return new Blend.Equation(
                factors[field(bits, 0, 5)], Blend.Op.values()[field(bits, 10, 3)], factors[field(bits, 5, 5)]);
    }

    static long of(DepthStencil tests) {
        return of(tests.front())
                | of(tests.back()) << 28
                | (long) tests.depthCompare().ordinal() << 56
                | (tests.writesDepth() ? 1L << 59 : 0);
    }

    static DepthStencil depthStencil(long bits) {
        return DepthStencil.depth(Compare.values()[field(bits, 56, 3)], field(bits, 59, 1) != 0)
                .withStencil(stencil(bits), stencil(bits >> 28));
    }

    private static long of(Stencil stencil) {
        return stencil.compare().ordinal()
                | stencil.onFail().ordinal() << 3
                | stencil.onDepthFail().ordinal() << 6
                | stencil.onPass().ordinal() << 9
                | stencil.compareMask() << 12
                | stencil.writeMask() << 20;
    }

    private static Stencil stencil(long bits) {
        Stencil.Op[] ops = Stencil.Op.values();
        return new Stencil(
                Compare.values()[field(bits, 0, 3)],
                ops[field(bits, 3, 3)],
                ops[field(bits, 6, 3)],
                ops[field(bits, 9, 3)],
                field(bits, 12, 8),
                field(bits, 20, 8));
    }

    private static int field(long bits, int first, int width) {
        return (int) (bits >> first) & ((1 << width) - 1);
    }
}
