package dev.drawbridge.captures;

import static dev.drawbridge.captures.Console.RAM;
import static dev.drawbridge.captures.Console.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Capture;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.Counters;
import dev.drawbridge.Decision;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Replay;
import dev.drawbridge.Sampler;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ExplainTest {
    private static final Surface OTHER = Surface.of(RAM + 0x9_0000, Format.R32_UINT, 16, 16);

    private final List<Decision> decisions = new ArrayList<>();

    @Test
    void namesTheCommandAndBytesBehindEachDecision(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("capture");
        Counters original;
        try (Console console = new Console()) {
            Capture capture = console.capture(file);
            Recorder recorder = console.recorder;
            recorder.endFrame();
            console.usePaint("dbTexel(source, dbPixel()) + 1u");
            recorder.colorTarget(0, SCREEN);
            recorder.texture(0, OTHER, Sampler.NEAREST);
            console.paint(); // 0: loads both.
            recorder.texture(0, SCREEN, Sampler.NEAREST);
            console.paint(); // 1: needs a snapshot of what the pass drew.
            recorder.colorTarget(0, OTHER);
            console.paint(); // 2: another target.
            recorder.copy(OTHER.address() + 64, RAM, 8); // 3: two pixels as bytes.
            console.paint(); // 4
            recorder.timestamp(0); // 5
            console.paint(); // 6
            assertThat(console.read(RAM)).isEqualTo(3); // 7
            recorder.endFrame();
            capture.close();
            original = console.gpu.totals();
        }

        try (Drawbridge gpu = Drawbridge.open(GuestMemory.create());
                Replay replay = gpu.replay(file)) {
            replay.onDecision(decisions::add);
            Console.playAll(replay);
        }

        assertThat(decisions).allMatch(decision -> decision.frame() == 1);
        assertThat(decisions.stream().map(ExplainTest::describe))
                .containsExactly(
                        "0 draw COPY 80090000+1024 a surface is",
                        "0 draw COPY 80080000+1024 a surface is",
                        "1 draw SNAPSHOT 80080000+1024 a draw has",
                        "1 draw PASS_BREAK 80080000+1024 a draw has",
                        "2 draw PASS_BREAK 80090000+1024 the targets or",
                        "3 copy FLUSH 80090040+8 drawn pixels are",
                        "4 draw PASS_BREAK 80090040+8 a copy or",
                        "7 acquire STALL 80000000+4 the CPU waits",
                        "7 acquire PASS_BREAK 80000000+4 the batch was");
        assertThat(count(Decision.Kind.PASS_BREAK)).isEqualTo(original.get(Counter.RENDER_PASSES));
        assertThat(count(Decision.Kind.SNAPSHOT)).isEqualTo(original.get(Counter.SNAPSHOTS));
        assertThat(count(Decision.Kind.FLUSH)).isEqualTo(original.get(Counter.SURFACE_FLUSHES));
    }

    @Test
    void namesRectanglesAndQueryResultsForWhatTheyAre(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("capture");
        try (Console console = new Console()) {
            Capture capture = console.capture(file);
            Recorder recorder = console.recorder;
            recorder.program(
                    console.gpu.program(
                            "layout(location = 0) in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }",
                            "DB_UNIFORMS(0) Seen { uint seen; }; DB_COLOR(0, uvec4, color); void main() { color = uvec4(seen); }"));
            recorder.colorTarget(0, SCREEN);
            recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_2).withCorners(0));
            recorder.vertices(0, RAM, 8);
            recorder.uniforms(0, RAM + 256, 4);
            recorder.occlusionQuery(0);
            recorder.draw(Primitive.RECTANGLES, 0, 2);
            recorder.copyQueries(0, 1, RAM + 256);
            recorder.draw(Primitive.TRIANGLES, 0, 3);
            recorder.endFrame();
            capture.close();
        }

        try (Drawbridge gpu = Drawbridge.open(GuestMemory.create());
                Replay replay = gpu.replay(file)) {
            replay.onDecision(decisions::add);
            Console.playAll(replay);
        }

        assertThat(decisions.stream().map(Decision::cause))
                .anyMatch(cause -> cause.startsWith("rectangles"))
                .anyMatch(cause -> cause.contains("own queries"))
                .noneMatch(cause -> cause.contains("stride"));
    }

    @Test
    void namesTheLoadAndStoreOfAMultisampledTarget(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("capture");
        try (Console console = new Console();
                Capture capture = console.capture(file)) {
            console.usePaint("uvec4(7)");
            console.recorder.colorTarget(
                    0, Surface.of(OTHER.address(), Format.R32_UINT, 8, 8).withSamples(4));
            console.paint();
            assertThat(console.read(OTHER.address() + 1020)).isEqualTo(7);
            capture.show(OTHER);
            console.recorder.endFrame();
        }

        try (Drawbridge gpu = Drawbridge.open(GuestMemory.create());
                Replay replay = gpu.replay(file)) {
            replay.onDecision(decisions::add);
            Console.playAll(replay);
        }

        assertThat(decisions.stream().map(ExplainTest::describe))
                .contains("0 draw COPY 80090000+1024 a multisampled target")
                .anyMatch(line -> line.endsWith("COPY 80090000+1024 samples that were"));
    }

    @Test
    void aStencilInAlphaIsReplayedAndItsCopiesAreNamed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("capture");
        Surface target = Surface.of(SCREEN.address(), Format.R16_UINT, 16, 16);
        try (Console console = new Console()) {
            Capture capture = console.capture(file);
            Recorder recorder = console.recorder;
            console.usePaint("0xFFFFu");
            recorder.colorTarget(0, target);
            recorder.stencilInAlpha(4);
            recorder.clearStencil(6); // 0
            Stencil up =
                    new Stencil(Compare.LESS, Stencil.Op.KEEP, Stencil.Op.KEEP, Stencil.Op.INCREMENT_CLAMP, 15, 15);
            recorder.depthStencil(DepthStencil.OFF.withStencil(up, up));
            recorder.promise().noOverlap();
            console.paint(); // 1: reads its own pixel, to keep the stencil's bits.
            capture.show(target);
            recorder.endFrame();
            capture.close();
        }

        List<Short> shown = new ArrayList<>();
        try (Drawbridge gpu = Drawbridge.open(GuestMemory.create());
                Replay replay = gpu.replay(file)) {
            replay.onDecision(decisions::add);
            replay.onShow(surface -> shown.add(
                    replay.read(surface).order(ByteOrder.LITTLE_ENDIAN).getShort(0)));
            Console.playAll(replay);
        }

        assertThat(shown).containsExactly((short) 0x7FFF);
        assertThat(decisions.stream().map(ExplainTest::describe))
                .containsExactly(
                        "0 draw COPY 80080000+512 a surface is",
                        "0 draw COPY 80080000+512 a stencil in",
                        "1 draw COPY 80080000+512 stencil operations changed");
    }

    @Test
    void pixelReadsStallTwiceAndAreThenReadAhead(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("capture");
        try (Console console = new Console()) {
            Capture capture = console.capture(file);
            console.recorder.colorTarget(0, OTHER);
            console.recorder.clearColor(0, 1, 0, 0, 0);
            for (long pixel = 0; pixel < 8; pixel++) {
                console.memory.acquire(OTHER.address() + 4 * pixel, 4);
            }
            capture.close();
        }
        try (Drawbridge gpu = Drawbridge.open(GuestMemory.create());
                Replay replay = gpu.replay(file)) {
            replay.onDecision(decisions::add);
            Console.playAll(replay);
        }

        assertThat(count(Decision.Kind.STALL)).isEqualTo(2);
        assertThat(decisions)
                .filteredOn(decision -> decision.cause().contains("bit by bit"))
                .singleElement()
                .returns(OTHER.address() + 4, Decision::address);
    }

    private long count(Decision.Kind kind) {
        return decisions.stream().filter(decision -> decision.kind() == kind).count();
    }

    private static String describe(Decision decision) {
        String firstWords =
                Arrays.stream(decision.cause().split(" ", 4)).limit(3).collect(Collectors.joining(" "));
        return "%d %s %s %x+%d %s"
                .formatted(
                        decision.commandIndex(),
                        decision.command(),
                        decision.kind(),
                        decision.address(),
                        decision.sizeBytes(),
                        firstWords);
    }
}
