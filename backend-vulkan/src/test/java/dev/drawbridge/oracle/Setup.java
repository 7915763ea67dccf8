package dev.drawbridge.oracle;

import dev.drawbridge.Option;
import dev.drawbridge.Options;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What many scripts share: one opened device and its pipelines.
 *
 * @param heldBack whether batches reach the GPU only when somebody waits for them
 */
public record Setup(
        long seed, Options options, boolean heldBack, List<DrawStyle> drawStyles, List<ComputeStyle> computeStyles) {

    /** Makes up styles that stay exact under the options. */
    public static Setup of(long seed, Options options, boolean heldBack) {
        StyleGenerator styles = new StyleGenerator(new Dice(seed), options.get(Option.RENDER_SCALE) > 1);
        return new Setup(seed, options, heldBack, styles.drawStyles(), styles.computeStyles());
    }

    /** Makes up the options too, and lets the caller overrule them. */
    public static Setup random(long seed, UnaryOperator<Options> overrule) {
        Dice dice = new Dice(~seed);
        Options options = Options.DEFAULTS;
        int shortcutPercent = dice.oneOf(100, 100, 85, 85, 85, 50, 50, 0);
        for (Option<?> option : Option.values()) {
            if (option.isShortcut()) {
                options = options.with(option.name(), dice.percent(shortcutPercent) ? "on" : "off");
            }
        }
        options = options.with(Option.ROBUST_ACCESS, dice.percent(60)).with(Option.DEPTH_24, dice.percent(50));
        options = options.with(Option.EAGER, dice.percent(25));
        options = sometimes(dice, 15, options, Option.RENDER_SCALE, 2, 3);
        options = sometimes(dice, 50, options, Option.BATCHES_IN_FLIGHT, 1, 2, 16);
        options = sometimes(dice, 35, options, Option.STAGING_BYTES, 256, 1024, 8192);
        options = sometimes(dice, 35, options, Option.MEMORY_BUDGET_BYTES, 1, 2048, 70_000, 300_000);
        options = sometimes(dice, 35, options, Option.DESCRIPTOR_SETS, 1, 2, 7);
        options = sometimes(dice, 25, options, Option.PRIVATE_VERSION_VERTICES, 0, 4, 12);
        options = sometimes(dice, 25, options, Option.PRIVATE_VERSION_BYTES, 0, 32, 100);
        options = sometimes(dice, 40, options, Option.IMPORT_WINDOW_BYTES, 0, 4096, 8192, 16_384);
        options = sometimes(dice, 30, options, Option.IMPORT_BUDGET_BYTES, 0, 4096, 8192, 16_384);
        options = sometimes(dice, 20, options, Option.IMPORT_ALIGNMENT_BYTES, 8192, 16_384);
        return of(seed, overrule.apply(options), dice.percent(70));
    }

    /** Lavapipe compiles a shader again for each texture side that is a power of two, so most setups do without those. */
    boolean allowsAnySide() {
        return seed % 8 == 0;
    }

    private static Options sometimes(Dice dice, int percent, Options options, Option<Long> option, int... values) {
        return dice.percent(percent) ? options.with(option, (long) dice.oneOf(values)) : options;
    }

    @Override
    public String toString() {
        return "setup %d, %s, options %s".formatted(seed, heldBack ? "held back" : "not held back", options);
    }
}
