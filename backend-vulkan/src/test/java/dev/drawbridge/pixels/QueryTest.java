package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Occlusion queries over rectangles of whole pixels. */
public class QueryTest extends PixelSuite {
    private static final List<Options> OPTIONS = List.of(Options.DEFAULTS, PLAIN_PATHS, scaled(3));

    private Console fresh(Options options) {
        Console console = console(options);
        IntStream.range(0, 8).forEach(console.recorder::resetQuery);
        return console;
    }

    private static Surface screen(Console console) {
        return console.blank(Format.R8_UINT, 16, 16);
    }

    private static void count(Console console, int query, Surface target, int width, int height) {
        console.recorder.occlusionQuery(query);
        console.paint(target, new Rect(0, 0, width, height), 1, 0, 0, 0);
    }

    private static long copy(Console console, int first, int count) {
        long address = console.store(console.noise(8 * count + 1)) + 1;
        console.recorder.copyQueries(first, count, address);
        return address;
    }

    private static void expect(Console console, Object what, long address, long... counts) {
        long[] found = new long[counts.length];
        Console.wrap(console.read(address, 8L * counts.length)).asLongBuffer().get(found);
        assertThat(found).as("%s", what).containsExactly(counts);
    }

    @Test
    protected void onlyPixelsThatPassAllTheirTestsCount() {
        each(OPTIONS, options -> {
            Console console = fresh(options);
            Recorder recorder = console.recorder;
            Surface target = screen(console);
            Stencil isOne = new Stencil(Compare.EQUAL, Stencil.Op.KEEP, Stencil.Op.KEEP, Stencil.Op.KEEP, 1, 0);
            count(console, 0, target, 5, 3);
            // Clears and blits are no draws.
            recorder.depthTarget(console.blank(Format.D24_S8, 16, 16));
            recorder.scissor(0, 0, 6, 16);
            recorder.clearDepth(1);
            recorder.scissor(0, 0, 16, 7);
            recorder.clearStencil(1, 1);
            recorder.clearColor(0, 2, 0, 0, 0, 1);
            recorder.blit(screen(console), Rect.of(target), target, Rect.of(target), Sampler.Filter.NEAREST);
            recorder.scissor(1, 0, 16, 16);
            recorder.stencilReference(1, 1);
            recorder.depthStencil(DepthStencil.depth(Compare.LESS, false).withStencil(isOne, isOne));
            count(console, 1, target, 16, 16);
            recorder.resetState();
            console.paint(target, Rect.of(target), 1, 0, 0, 0);
            recorder.occlusionQuery(2);
            console.cover(
                    target,
                    "DB_COLOR(0, uvec4, color); void main() { if (dbPixel().x >= 3) discard; color = uvec4(1); }");
            recorder.blend(0, Blend.OFF.withWriteMask(0));
            count(console, 4, target, 2, 2);
            expect(console, options, copy(console, 0, 5), 15, 5 * 7, 3 * 16, 0, 4);
        });
    }

    @Test
    protected void aQueryAddsUpAcrossPassesBatchesAndCopies() {
        each(OPTIONS, options -> {
            Console console = fresh(options);
            Surface target = screen(console);
            count(console, 1, target, 2, 2);
            count(console, 0, target, 3, 3);
            count(console, Recorder.NO_QUERY, target, 16, 16);
            count(console, 1, screen(console), 4, 4);
            console.recorder.submit();
            count(console, 1, target, 5, 5);
            long first = copy(console, 0, 2);
            count(console, 1, target, 6, 6);
            console.recorder.endFrame();
            long second = copy(console, 0, 2);
            long third = copy(console, 1, 1);
            expect(console, options, first, 9, 45);
            expect(console, options, second, 9, 81);
            expect(console, options, third, 81);
        });
    }

    @Test
    protected void aResetTakesEffectInOrder() {
        each(OPTIONS, options -> {
            Console console = fresh(options);
            Surface target = screen(console);
            count(console, 0, target, 2, 2);
            count(console, 1, target, 3, 3);
            console.recorder.resetQuery(1);
            count(console, 1, target, 4, 4);
            long first = copy(console, 0, 2);
            console.recorder.resetQuery(0);
            console.recorder.resetQuery(1);
            count(console, 1, target, 5, 5);
            long second = copy(console, 0, 2);
            expect(console, options, first, 4, 16);
            expect(console, options, second, 0, 25);
        });
    }

    @Test
    protected void overTwoThousandRunsInOneBatchAllCount() {
        Console console = fresh(Options.DEFAULTS);
        Surface target = screen(console);
        long[] counts = new long[7];
        for (int run = 0; run < 2100; run++) {
            count(console, 4089 + run % 7, target, 1 + run % 5, 1);
            counts[run % 7] += 1 + run % 5;
        }
        expect(console, "many runs", copy(console, 4089, 7), counts);
    }

    @Test
    protected void aDrawThatIsSplitForItsOwnPixelCountsEachPrimitiveOnce() {
        each(
                List.of(Options.DEFAULTS, with(Option.TILE_READS, false), PLAIN_PATHS),
                options -> each(List.of(3, 1100), instances -> {
                    Console console = fresh(options);
                    Surface target = console.blank(Format.R32_UINT, 4, 2);
                    console.use(
                            "void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1); }",
                            "DB_COLOR(0, uvec4, color); void main() { color = dbOwnPixel(color) + 1; }");
                    console.recorder.colorTarget(0, target);
                    console.recorder.occlusionQuery(3);
                    console.recorder.draw(Primitive.TRIANGLES, 0, 3, 0, instances);
                    expect(console, options, copy(console, 3, 1), 8L * instances);
                    console.expect(options, target, Pixels.all(instances));
                }));
    }

    @Test
    protected void aDrawThatCountsIsNotSkipped() {
        Console console = fresh(with(Option.SKIP_UNREADY_DRAWS, true));
        Surface target = console.blank(Format.R5G6B5_UNORM, 16, 16);
        count(console, 0, target, 5, 3);
        console.gpu.await(console.recorder.submit());
        // The count's first draw now has its pipeline, and the workers are still busy with those of the others.
        count(console, 0, target, 5, 3);
        for (int mask = 1; mask < 16; mask++) {
            console.recorder.blend(0, Blend.ALPHA.withWriteMask(mask));
            count(console, 0, target, 2, 2);
        }
        console.recorder.submit();
        expect(console, "every draw", copy(console, 0, 1), 2 * 15 + 15 * 4);
    }

    @Test
    protected void aQueryHoldsACountOrATimestamp() {
        Console console = fresh(Options.DEFAULTS);
        Surface target = screen(console);
        count(console, 0, target, 2, 2);
        count(console, 1, target, 2, 2);
        console.recorder.timestamp(1);
        refused("holds a timestamp", () -> count(console, 1, target, 3, 3));
        count(console, 2, target, 4, 4);
        long mixed = copy(console, 0, 3);
        console.recorder.resetQuery(1);
        count(console, 1, target, 5, 5);
        expect(console, "after the reset", copy(console, 0, 3), 4, 25, 16);
        expect(console, "before a timestamp", mixed, 4);
        expect(console, "after a timestamp", mixed + 16, 16);
        refused("query", () -> console.recorder.occlusionQuery(4096));
        refused("query", () -> console.recorder.resetQuery(-1));
        refused("query count", () -> console.recorder.copyQueries(4095, 2, Console.RAM));
    }
}
