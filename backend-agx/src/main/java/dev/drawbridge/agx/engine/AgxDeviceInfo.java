package dev.drawbridge.agx.engine;

import dev.drawbridge.DeviceFeature;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Format;
import dev.drawbridge.FormatUse;
import dev.drawbridge.Option;
import dev.drawbridge.agx.codec.Chip;
import dev.drawbridge.agx.codec.Strength;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Scalar;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Describes the chip and the driver. */
record AgxDeviceInfo(Setup setup) implements DeviceInfo {

    @Override
    public String name() {
        return "AGX " + setup.chip() + (setup.isDryRun() ? " (dry run)" : "");
    }

    @Override
    public String driver() {
        return setup.isDryRun()
                ? "a cache model; nothing is computed"
                : setup.driver().getClass().getName();
    }

    @Override
    public boolean isHardware() {
        return !setup.isDryRun();
    }

    @Override
    public double timestampTickNanos() {
        return setup.queue().tickNanos();
    }

    /** What the backend passes to the driver counts as supported. */
    @Override
    public boolean supports(DeviceFeature feature) {
        return switch (feature) {
            case DEPTH_COMPARISON,
                    ANY_BORDER_COLOR,
                    MIRROR_ONCE,
                    LOD_BIAS,
                    ANISOTROPY,
                    SWIZZLE,
                    DEPTH_CLAMP,
                    SECOND_COLOR,
                    OCCLUSION_QUERIES,
                    WIDE_LINES,
                    POLYGON_LINES,
                    POLYGON_POINTS -> true;
            case INDIRECT_DRAWS -> false;
        };
    }

    @Override
    public boolean supports(Format format, FormatUse use) {
        boolean fractions = !format.hasDepth() && Scalar.of(format) == Scalar.FLOAT;
        return switch (use) {
            case TEXTURE, TARGET -> true;
            case FILTERED_TEXTURE, BLENDED_TARGET -> fractions;
            case MULTISAMPLED_TARGET -> false;
            case TEXEL_BUFFER -> !format.hasDepth();
            case STORAGE_IMAGE -> FormatTable.row(format).isStorable();
        };
    }

    @Override
    public Map<String, String> paths() {
        Chip chip = setup.chip();
        Map<String, String> paths = new LinkedHashMap<>();
        paths.put("chip", chip.source());
        paths.put(
                "barrier words",
                "weak 0x%08x, strong 0x%08x, render 0x%08x"
                        .formatted(chip.word(Strength.WEAK), chip.word(Strength.STRONG), chip.renderWord()));
        paths.put(
                "memory scope",
                switch (chip.scope()) {
                    case NONE -> "not needed";
                    case ALWAYS -> "on every strong flush";
                    case ON_REQUEST ->
                        setup.options().get(Option.PRECISE_ALIAS_SCOPE)
                                ? "for host reads, and where a dependency crosses two addresses"
                                : "for host reads, and for every barrier while an alias exists";
                });
        paths.put("fenced mappings", "in place");
        paths.put(
                "ordered mappings",
                "small reads are copied; "
                        + (setup.isDryRun() ? "the rest are encoded as if fenced" : "other uses wait for the GPU"));
        return Collections.unmodifiableMap(paths);
    }
}
