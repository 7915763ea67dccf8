package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Blend;
import dev.drawbridge.Format;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Surface;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random colours blended into random targets. */
public class BlendTest extends PixelSuite {
    private static final double[] CONSTANT = {51 / 255.0, 204 / 255.0, 119 / 255.0, 170 / 255.0};
    private static final List<Blend.Factor> FACTORS = List.of(Blend.Factor.values());
    private static final List<Blend.Op> SUMS = List.of(Blend.Op.ADD, Blend.Op.SUBTRACT, Blend.Op.REVERSE_SUBTRACT);

    /** Blending need be no more precise than the target, so each product and their sum may be a step off. */
    private static final int STEPS = 3;

    @Test
    protected void everyFactorWorksInEveryPlace() {
        each(FACTORS, factor -> {
            int at = FACTORS.indexOf(factor);
            check(
                    Format.RGBA8_UNORM,
                    Blend.of(
                            new Blend.Equation(factor, SUMS.get(at % 3), FACTORS.get((at + 7) % FACTORS.size())),
                            new Blend.Equation(
                                    FACTORS.get((at + 4) % FACTORS.size()),
                                    Blend.Op.ADD,
                                    FACTORS.get((at + 12) % FACTORS.size()))),
                    true);
        });
    }

    @Test
    protected void everyOpWorksForColourAndForAlpha() {
        List<Blend.Op> ops = List.of(Blend.Op.values());
        each(
                ops,
                op -> check(
                        Format.BGRA8_UNORM,
                        Blend.of(
                                new Blend.Equation(Blend.Factor.SOURCE_ALPHA, op, Blend.Factor.CONSTANT_COLOR),
                                new Blend.Equation(
                                        Blend.Factor.CONSTANT_ALPHA,
                                        ops.get((ops.indexOf(op) + 2) % ops.size()),
                                        Blend.Factor.TARGET_ALPHA)),
                        false));
    }

    @Test
    protected void narrowTargetsBlendTheirOwnChannelsUnderAMask() {
        Blend blend = Blend.of(Blend.Factor.CONSTANT_COLOR, Blend.Factor.ONE_MINUS_SOURCE_ALPHA)
                .withWriteMask(0b1011);
        each(
                List.of(Format.R5G6B5_UNORM, Format.R5G5B5A1_UNORM, Format.RGB10A2_UNORM, Format.RG8_UNORM),
                format -> check(format, blend, false));
        check(Format.B5G6R5_UNORM, Blend.of(Blend.Factor.TARGET_ALPHA, Blend.Factor.ONE_MINUS_TARGET_ALPHA), false);
    }

    @Test
    protected void aShaderThatReadsItsOwnPixelBlendsToTheNearestStep() {
        each(List.of(0, 4, 8, 12, 16), at -> {
            Blend.Op sum = SUMS.get(at % 3);
            Blend.Equation color = new Blend.Equation(FACTORS.get(at), sum, FACTORS.get(at + 2));
            Blend.Equation alpha = new Blend.Equation(FACTORS.get(at + 1), sum, FACTORS.get((at + 3) % FACTORS.size()));
            check(Format.RGBA8_UNORM, Blend.of(color, alpha), true, true);
        });
        Blend.Factor unused = Blend.Factor.ZERO;
        check(
                Format.RGBA8_UNORM,
                Blend.of(
                        new Blend.Equation(unused, Blend.Op.MIN, unused),
                        new Blend.Equation(unused, Blend.Op.MAX, unused)),
                false,
                true);
    }

    private void check(Format format, Blend blend, boolean dualSource) {
        check(format, blend, dualSource, false);
    }

    private void check(Format format, Blend blend, boolean dualSource, boolean inShader) {
        Console console = console();
        Surface target = console.noise(format, 8, 8);
        Pixels before = console.read(target);
        Pixels source = console.read(console.noise(format, 8, 8));
        Pixels second = console.read(console.noise(format, 8, 8));
        console.recorder.blend(0, blend);
        console.recorder.blendConstant(
                (float) CONSTANT[0], (float) CONSTANT[1], (float) CONSTANT[2], (float) CONSTANT[3]);
        List<Pixels> colors = dualSource ? List.of(source, second) : List.of(source);
        if (inShader) {
            Feed.drawReadingOwnPixels(console, target, colors);
        } else {
            Feed.draw(console, List.of(target), List.of(colors));
        }

        Pixels blended = (x, y) -> IntStream.range(0, 4)
                .mapToDouble(channel -> Math.max(
                        0,
                        Math.min(
                                1,
                                blend(
                                        channel == 3 ? blend.alpha() : blend.color(),
                                        channel,
                                        source.at(x, y),
                                        second.at(x, y),
                                        before.at(x, y)))))
                .toArray();
        Packing packing = Packing.of(format);
        console.expect(
                blend.color() + " " + blend.alpha(),
                target,
                channel -> (blend.writeMask() >> channel & 1) == 0
                        ? 0
                        : Math.min(
                                0.4,
                                (inShader ? 0.501 : STEPS)
                                        * packing.field(channel).step()),
                before.withChannels(blend.writeMask(), blended));
    }

    private static double blend(
            Blend.Equation equation, int channel, double[] source, double[] second, double[] target) {
        double fromSource = source[channel] * factor(equation.source(), channel, source, second, target);
        double fromTarget = target[channel] * factor(equation.target(), channel, source, second, target);
        return switch (equation.op()) {
            case ADD -> fromSource + fromTarget;
            case SUBTRACT -> fromSource - fromTarget;
            case REVERSE_SUBTRACT -> fromTarget - fromSource;
            case MIN -> Math.min(source[channel], target[channel]);
            case MAX -> Math.max(source[channel], target[channel]);
        };
    }

    private static double factor(Blend.Factor factor, int channel, double[] source, double[] second, double[] target) {
        double plain =
                switch (factor) {
                    case ZERO -> 0;
                    case ONE -> 1;
                    case SOURCE_COLOR, ONE_MINUS_SOURCE_COLOR -> source[channel];
                    case TARGET_COLOR, ONE_MINUS_TARGET_COLOR -> target[channel];
                    case SOURCE_ALPHA, ONE_MINUS_SOURCE_ALPHA -> source[3];
                    case TARGET_ALPHA, ONE_MINUS_TARGET_ALPHA -> target[3];
                    case CONSTANT_COLOR, ONE_MINUS_CONSTANT_COLOR -> CONSTANT[channel];
                    case CONSTANT_ALPHA, ONE_MINUS_CONSTANT_ALPHA -> CONSTANT[3];
                    case SECOND_COLOR, ONE_MINUS_SECOND_COLOR -> second[channel];
                    case SECOND_ALPHA, ONE_MINUS_SECOND_ALPHA -> second[3];
                    case SOURCE_ALPHA_SATURATE -> channel == 3 ? 1 : Math.min(source[3], 1 - target[3]);
                };
        return factor.name().startsWith("ONE_MINUS") ? 1 - plain : plain;
    }

    @Test
    protected void eachTargetHasItsOwnBlendAndDualSourceMayFollowInTheSameBatch() {
        Console console = console();
        List<Surface> targets =
                List.of(console.blank(Format.RGBA16_FLOAT, 4, 4), console.blank(Format.RGBA16_FLOAT, 4, 4));
        List<Pixels> colors = List.of(Pixels.all(1, 2, -3, 0.5), Pixels.all(4, 8, 16, 0.5));
        console.recorder.blend(0, Blend.of(Blend.Factor.ONE, Blend.Factor.ONE));
        console.recorder.blend(1, Blend.ALPHA);
        Feed.draw(console, targets, List.of(colors, colors));
        console.recorder.blend(0, Blend.of(Blend.Factor.ONE, Blend.Factor.SECOND_COLOR));
        Feed.draw(console, targets.subList(0, 1), List.of(colors));
        console.recorder.blend(0, Blend.OFF.withWriteMask(0));
        Feed.draw(console, targets, List.of(colors));

        console.expect("sum, then dual source", targets.get(0), Pixels.all(1 + 2 * 4, 2 + 4 * 8, -3 - 6 * 16, 1));
        console.expect("three times by half", targets.get(1), Pixels.all(3.5, 7, 14, 0.4375));
    }

    @Test
    protected void whatCannotBeBlendedIsRefused() {
        Console console = console();
        List<Surface> targets =
                List.of(console.blank(Format.RGBA8_UNORM, 4, 4), console.blank(Format.RGBA8_UNORM, 4, 4));
        Pixels white = Pixels.all(1, 1, 1, 1);
        Blend dual = Blend.of(Blend.Factor.ONE, Blend.Factor.SECOND_ALPHA);
        console.recorder.blend(0, Blend.ALPHA);
        refused("integers cannot be blended", () -> Feed.draw(console, console.blank(Format.R8_UINT, 4, 4), white));
        console.recorder.blend(0, dual);
        refused("DB_SECOND_COLOR", () -> Feed.draw(console, targets.get(0), white));
        console.recorder.blend(0, Blend.OFF);
        console.recorder.blend(1, dual);
        refused("needs slot 0", () -> Feed.draw(console, targets, List.of(List.of(white, white))));
        assertThatThrownBy(() -> Feed.draw(console, targets, List.of(List.of(white, white, white))))
                .isInstanceOf(ShaderException.class);
        refused("write mask", () -> Blend.OFF.withWriteMask(16));
    }
}
