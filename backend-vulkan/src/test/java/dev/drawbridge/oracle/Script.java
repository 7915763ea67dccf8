package dev.drawbridge.oracle;

import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.Tiling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A generated program.
 *
 * @param base the guest address at which the window of {@link FlatMemory} starts
 */
public record Script(Setup setup, long base, List<Ram> rams, List<Step> steps) {

    /** Returns jqwik's source of scripts for some setups. */
    static RandomGenerator<Script> generator(List<Setup> setups) {
        return random -> new ShrinkableScript(
                new ScriptGenerator(setups.get(random.nextInt(setups.size())), new Dice(random.nextLong())).script());
    }

    Script withSteps(List<Step> others) {
        return new Script(setup, base, rams, others);
    }

    /** Says more of a texture than it does itself. */
    static @Nullable String describe(@Nullable TextureSource source) {
        if (source instanceof Texture texture) {
            Tiling tiling = texture.tiling();
            return "%s in %s, pitch %d, tiles %dx%d, data %dx%d"
                    .formatted(
                            texture,
                            Extent.allOf(texture),
                            texture.pitchBytes(0),
                            tiling.tileWidth(),
                            tiling.tileHeight(),
                            texture.dataWidth(0),
                            texture.dataHeight(0));
        }
        return source == null ? null : source.toString();
    }

    /** Drops the unused components from a printed record. */
    static String withoutNulls(String text) {
        return text.replaceAll(", \\w+=null|\\w+=null(, )?", "");
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(List.of(setup.toString()));
        steps.stream()
                .flatMap(step -> Stream.ofNullable(
                        step instanceof Draw draw
                                ? draw.style().toString()
                                : step instanceof Dispatch dispatch
                                        ? dispatch.style().toString()
                                        : null))
                .distinct()
                .forEach(style -> lines.add(withoutNulls(style)));
        for (int i = 0; i < rams.size(); i++) {
            lines.add("ram %d: %s".formatted(i, rams.get(i)));
        }
        for (int i = 0; i < steps.size(); i++) {
            lines.add("%3d  %s".formatted(i, steps.get(i)));
        }
        return String.join(System.lineSeparator(), lines);
    }
}
