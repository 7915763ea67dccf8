package dev.drawbridge.oracle;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import dev.drawbridge.oracle.Actions.Flow;
import dev.drawbridge.oracle.DrawStyle.Feature;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Scripts that throw no dice, for the rungs that a few hundred generated ones reach only by luck. */
final class FixedScripts {
    /** A script, and the rung that it takes on every device that has it. */
    record Route(Counter rung, Script script) {}

    static final long BASE = 0x1000_0000;

    /** Ordered memory comes first, and as much fenced memory after it. */
    private static final int RAM_BYTES = FlatMemory.WINDOW_BYTES / 2;

    private static final long FENCED = BASE + RAM_BYTES;
    private static final Surface FIRST = Surface.of(BASE, Format.R32_UINT, 12, 12);
    private static final Surface SECOND = Surface.of(BASE + 0x400, Format.R32_UINT, 12, 12);
    private static final Box CLEAR_OF_THE_CORNER = new Box(1, 1, 12, 12);

    private static final DrawStyle PLAIN = style(0, Primitive.TRIANGLES, 0, false);
    private static final DrawStyle OTHER_SLOT = style(1, Primitive.TRIANGLES, 1, false);
    private static final DrawStyle OWN_PIXEL = style(2, Primitive.TRIANGLES, 0, true);
    private static final DrawStyle TEXTURED = style(3, Primitive.TRIANGLES, 0, false, Feature.FRAGMENT_TEXTURE);
    private static final DrawStyle CULLED_STRIP = style(5, Primitive.TRIANGLE_STRIP, 0, true, Feature.CULLS_BACK);

    private static final Setup SETUP = new Setup(
            0,
            Options.DEFAULTS
                    .with(Option.VALIDATION, true)
                    .with(Option.EAGER, true)
                    .with(Option.IMPORT_THRESHOLD_BYTES, 0)
                    .with(Option.TILE_READS, false)
                    .with(Option.SAMPLE_IN_PLACE, false),
            true,
            List.of(),
            List.of(),
            List.of(),
            0);

    private FixedScripts() {}

    static List<Route> routes() {
        Step clear = new Commands.ClearColor(0, FIRST, Box.EVERYTHING, 7);
        Draw plain = draw(PLAIN, 4, FIRST, null);
        Step ownPixel = draw(OWN_PIXEL, 4, FIRST, null);
        Step readsTheCorner =
                draw(TEXTURED, 4, FIRST, new Draw.Lookup(FIRST, 0, 0, 0, 0)).confinedTo(CLEAR_OF_THE_CORNER);
        Step inPlace = new Commands.Copy(FENCED, new Extent(FENCED + 0x100, 64));
        Texture indexed = Texture.indexed(BASE + 0x800, Texture.Encoding.INDEX4, 6, 6, BASE + 0x900, Format.R32_UINT);
        Step onePalette = draw(TEXTURED, 4, FIRST, new Draw.Lookup(indexed, 1, 1, 0, 0));
        Step another = draw(TEXTURED, 4, FIRST, new Draw.Lookup(indexed.withPalette(BASE + 0x940), 1, 1, 0, 0));
        return List.of(
                route(Counter.PALETTE_REUSES, onePalette, another, onePalette),
                route(Counter.LOAD_CLEARS, clear, plain),
                route(Counter.DISCARDED_STORES, plain, draw(PLAIN, 4, SECOND, null), clear),
                route(Counter.WIDENED_DRAWS, plain, draw(OTHER_SLOT, 4, SECOND, null)),
                route(Counter.MERGED_DRAWS, plain, plain.withCall(new Draw.Call(12, 12, 0, 1, PLAIN.id(), -1))),
                route(Counter.PLANNED_PASSES, ownPixel, Flow.SUBMIT, ownPixel),
                route(Counter.INTERLOCKED_DRAWS, plain, draw(OWN_PIXEL, 40, FIRST, null), plain),
                route(Counter.REGROUPED_DRAWS, draw(CULLED_STRIP, 2, FIRST, null)),
                route(Counter.SNAPSHOT_REUSES, readsTheCorner, readsTheCorner),
                route(Counter.IMPORT_CHECKS, inPlace, new Actions.Unmap(new Extent(BASE, 1), true), inPlace));
    }

    /** Maps the whole window, and then takes the steps. */
    static Script script(Step... steps) {
        List<Step> all = new ArrayList<>(List.of(
                new Actions.MapRam(new Extent(BASE, RAM_BYTES), 0, 0, MappingKind.ORDERED),
                new Actions.MapRam(new Extent(FENCED, RAM_BYTES), 1, 0, MappingKind.FENCED)));
        all.addAll(List.of(steps));
        Ram ram = new Ram(Ram.Kind.NATIVE, WriteTracking.REPORTED, RAM_BYTES, 0);
        return new Script(SETUP, BASE, List.of(ram, ram), all);
    }

    /** Returns a draw of the first so many indices, which need not make whole primitives. */
    static Draw indexedDraw(Primitive primitive, int count, Draw.Indices indices) {
        return draw(style(4, primitive, 0, false), count, indices, FIRST, null);
    }

    private static Route route(Counter rung, Step... steps) {
        return new Route(rung, script(steps));
    }

    private static DrawStyle style(int id, Primitive primitive, int slot, boolean readsOwnPixel, Feature... features) {
        DrawStyle.Target target = new DrawStyle.Target(slot, Format.R32_UINT, 15, false, readsOwnPixel);
        Set<Feature> all = EnumSet.of(Feature.VERTEX_AND_INSTANCE_INDEX, features);
        return new DrawStyle(
                id,
                primitive,
                all,
                List.of(),
                Format.R32_UINT,
                List.of(target),
                null,
                null,
                LogicOp.COPY,
                DrawStyle.AlphaStencil.NONE);
    }

    private static Draw draw(DrawStyle style, int triangles, Surface target, Draw.@Nullable Lookup lookup) {
        return draw(style, 3 * triangles, null, target, lookup);
    }

    private static Draw draw(
            DrawStyle style, int count, Draw.@Nullable Indices indices, Surface target, Draw.@Nullable Lookup lookup) {
        return new Draw(
                style,
                new Draw.Call(0, count, 0, 1, style.id(), -1),
                new Draw.Geometry(List.of(), indices),
                new Draw.Inputs(null, null, null, lookup, null, null),
                new Draw.Outputs(List.of(target), null, null, null, Box.EVERYTHING, Draw.Viewport.PLAIN),
                Set.of());
    }
}
