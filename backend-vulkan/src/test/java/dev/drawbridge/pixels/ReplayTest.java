package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Blend;
import dev.drawbridge.Capture;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DeviceFeature;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.PolygonMode;
import dev.drawbridge.Primitive;
import dev.drawbridge.Rect;
import dev.drawbridge.Replay;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A capture of each feature gives, under other options, the bytes that were drawn while it was made. */
public class ReplayTest extends PixelSuite {
    private static final Options OTHER_PATHS = PLAIN_PATHS
            .with(Option.LOGIC_OPS, false)
            .with(Option.NARROW_TRIPLES, false)
            .with(Option.DEPTH_24, false)
            .with(Option.VALIDATION, true);

    @Test
    protected void everyFeatureReplaysToTheSameBytes(@TempDir Path folder) throws IOException {
        Console console = console();
        Path file = folder.resolve("features.capture");
        List<byte[]> drawn = new ArrayList<>();
        try (Capture capture = console.gpu.capture(Files.newOutputStream(file))) {
            Consumer<Surface> show = surface -> {
                capture.show(surface);
                drawn.add(console.read(surface.address(), surface.sizeBytes()));
                console.recorder.endFrame();
            };
            List<BiConsumer<Console, Consumer<Surface>>> scenes = List.of(
                    ReplayTest::textures,
                    ReplayTest::samplers,
                    ReplayTest::formats,
                    ReplayTest::dimensions,
                    ReplayTest::combining,
                    ReplayTest::ownDepth,
                    ReplayTest::rectangles,
                    ReplayTest::storageImage,
                    ReplayTest::clearsAndBlits,
                    ReplayTest::multisampling,
                    ReplayTest::decidedOnGpu,
                    ReplayTest::outlines,
                    ReplayTest::queries);
            for (BiConsumer<Console, Consumer<Surface>> scene : scenes) {
                console.recorder.resetState();
                scene.accept(console, show);
            }
        }

        List<ByteBuffer> replayed = new ArrayList<>();
        Drawbridge gpu = Drawbridge.builder(GuestMemory.create())
                .backend(backend())
                .options(OTHER_PATHS)
                .open();
        try (gpu;
                Replay replay = gpu.replay(file)) {
            replay.onShow(surface -> replayed.add(replay.read(surface)));
            for (long frame = 0; frame < replay.frames(); frame++) {
                assertThat(replay.playFrame()).isTrue();
            }
        }
        assertThat(gpu.totals().get(Counter.VALIDATION_ERRORS)).isZero();
        assertThat(replayed).hasSameSizeAs(drawn);
        each(IntStream.range(0, drawn.size()).boxed().toList(), picture -> {
            byte[] bytes = new byte[replayed.get(picture).remaining()];
            replayed.get(picture).get(bytes);
            assertThat(bytes)
                    .as("picture %d", picture)
                    .isEqualTo(drawn.get(picture))
                    .isNotEqualTo(new byte[bytes.length]);
        });
    }

    private static void samplers(Console console, Consumer<Surface> show) {
        Texture texture = Texture.of(console.store(console.noise(512)), Format.RGBA8_UNORM, 8, 8)
                .withLevels(4);
        List<double[]> points = IntStream.range(0, 12)
                .mapToObj(at -> Pixels.of(at / 7.0 - 0.9, at / 9.0, 0, at % 4))
                .toList();
        Sampler sampler = Sampler.NEAREST
                .withWrap(Sampler.Wrap.MIRROR_ONCE, Sampler.Wrap.BORDER)
                .withBorder(1, 1, 1, 1)
                .withLodRange(1, 2)
                .withLodBias(console.gpu.device().supports(DeviceFeature.LOD_BIAS) ? -1 : 0)
                .withSwizzle(Sampler.Channel.BLUE, Sampler.Channel.ONE, Sampler.Channel.ALPHA, Sampler.Channel.RED);
        show.accept(Probe.sample(console, texture, sampler, points));
        Surface lit = console.blank(Format.R32_FLOAT, 4, 2);
        console.recorder.texture(0, console.noise(Format.D16_UNORM, 4, 1), Sampler.LINEAR.withCompare(Compare.GREATER));
        console.cover(lit, SamplerStateTest.SHADOW);
        show.accept(lit);
    }

    private static void decidedOnGpu(Console console, Consumer<Surface> show) {
        Surface target = IndirectTest.grid(console);
        long arguments = console.store(Console.words(2, 1, 1, 1, 1, 1, 1, 1).array());
        console.recorder.promise().vertexRange(1, 6).instanceRange(1, 2);
        console.recorder.drawIndirect(Primitive.POINTS, arguments, 1, 0);
        console.recorder.indices(IndexType.UINT32, IndirectTest.written(console, 0, 4, 5));
        console.recorder.promise().vertexRange(5, 2).indexRange(1, 2).instanceRange(1, 1);
        console.recorder.drawIndexedIndirect(Primitive.POINTS, arguments, 1, 0);
        for (int row = 2; row < 4; row++) {
            console.recorder.drawOnlyIf(9, row == 2);
            console.recorder.draw(Primitive.POINTS, 0, 8, row, 1);
        }
        console.useCompute("DB_STORAGE(0) Count { uint count; }; void main() { atomicAdd(count, 1); }");
        console.recorder.storage(0, target.address(), 4, Access.READ_WRITE);
        console.recorder.dispatchIndirect(arguments, 2, 2, 2);
        show.accept(target);
    }

    private static void outlines(Console console, Consumer<Surface> show) {
        Surface counts = OutlineTest.withNoTarget(console);
        console.recorder.viewport(1, 2, 3, 2, 0, 1);
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        show.accept(counts);
        console.recorder.resetState();
        Surface samples =
                Surface.of(console.allocate(1024), Format.RGBA8_UNORM, 8, 8).withSamples(4);
        console.recorder.alphaToCoverage(true);
        console.paint(samples, Rect.of(samples), 1, 0, 0, 0.5);
        show.accept(samples.larger());
        Surface edges = OutlineTest.triangle(console);
        console.recorder.polygonMode(PolygonMode.LINE);
        console.recorder.lineWidth(2);
        console.recorder.draw(Primitive.TRIANGLES, 0, 3);
        show.accept(edges);
    }

    private static void formats(Console console, Consumer<Surface> show) {
        Texture blocks = Texture.compressed(console.store(console.noise(64)), Texture.Encoding.BC7, 8, 8)
                .asSrgb();
        Surface target = console.blank(Format.BGRA8_SRGB, 8, 8);
        Probe.fetchInto(console, target, blocks, 0, 0);
        show.accept(target);
    }

    private static void dimensions(Console console, Consumer<Surface> show) {
        long address = console.store(console.noise(1024));
        Texture row = Texture.of(address, Format.RGBA8_UNORM, 2, 1);
        List<double[]> points = IntStream.range(0, 12)
                .mapToObj(at -> Pixels.of(at / 5.0, at % 2, at / 7.0, at % 4))
                .toList();
        Sampler sampler = Sampler.NEAREST.withWrap(Sampler.Wrap.REPEAT, Sampler.Wrap.CLAMP, Sampler.Wrap.MIRROR);
        for (Texture texture : List.of(
                row.asLine().asArray(2, 100),
                row.asVolume(8, 20).withVolumeLevel(address + 500, 0, 12).withLevels(4),
                Texture.buffer(address, Format.RGBA8_UNORM, 9).withByteOrder(1, 2, 3, 0))) {
            show.accept(Probe.sample(console, texture, sampler, points));
        }
    }

    private static void multisampling(Console console, Consumer<Surface> show) {
        for (int samples : new int[] {2, 4}) {
            Surface target = Surface.of(console.store(console.noise(1024)), Format.RGBA8_UNORM, 8, 8)
                    .withSamples(samples);
            console.paint(target, new Rect(1, 4, 5, 3), 1, 0, 1, 0);
            console.recorder.scissor(5, 5, 2, 2);
            console.recorder.clearColor(0, 0, 1, 0, 1);
            console.recorder.resetState();
            show.accept(target.larger());
        }
    }

    private static void textures(Console console, Consumer<Surface> show) {
        long palette = console.store(console.noise(1024));
        long address = console.store(console.noise(8192));
        for (Texture.Encoding encoding : TextureLayoutTest.ENCODINGS) {
            for (Order order : Order.values()) {
                Levels levels = new Levels(encoding, Format.RGBA8_UNORM, order, 12, 10, palette);
                Texture texture = levels.at(address)
                        .withPitch(levels.rowBytes(0) + 4)
                        .withLevel(address + 2000, levels.rowBytes(1) + 8)
                        .withLevels(3)
                        .asArray(2, 4000);
                console.write(palette, console.noise(64));
                console.write(address + 6000, console.noise(16));
                show.accept(
                        Probe.fetch(console, texture, order == Order.LINEAR ? 0 : order == Order.MORTON ? 2 : 1, 1));
            }
        }
        Texture flat = Texture.of(address, Format.RGBA8_UNORM, 4, 4).withLevels(3);
        Sampler sampler =
                Sampler.LINEAR.withMipFilter(Sampler.Filter.LINEAR).withWrap(Sampler.Wrap.BORDER, Sampler.Wrap.MIRROR);
        List<double[]> points = List.of(Pixels.of(0.95, 1.4, 0.2, 0.5), Pixels.of(0.3, 0.1, -1, 1.25));
        show.accept(Probe.sample(console, flat, sampler, points));
        show.accept(Probe.sample(console, flat.asCube(100), sampler, points));
    }

    private static void combining(Console console, Consumer<Surface> show) {
        Surface target = console.noise(Format.RGBA8_UNORM, 8, 8);
        Pixels first = console.read(console.noise(Format.RGBA8_UNORM, 8, 8));
        Pixels second = console.read(console.noise(Format.RGBA8_UNORM, 8, 8));
        console.recorder.logicOp(LogicOp.EQUIVALENT);
        Feed.draw(console, List.of(target), List.of(List.of(first), List.of(second)));
        show.accept(target);
        console.recorder.logicOp(LogicOp.COPY);
        console.recorder.blend(0, Blend.of(Blend.Factor.SECOND_ALPHA, Blend.Factor.ONE_MINUS_SECOND_COLOR));
        Feed.draw(console, List.of(target), List.of(List.of(first, second)));
        show.accept(target);
    }

    /** With no test, only the program says that the draw uses its depth target. */
    private static void ownDepth(Console console, Consumer<Surface> show) {
        Surface target = console.blank(Format.R32_FLOAT, 8, 8);
        console.recorder.depthTarget(console.noise(Format.D16_UNORM, 8, 8));
        console.cover(target, "DB_COLOR(0, vec4, color); void main() { color = vec4(dbOwnDepth()); }");
        show.accept(target);
    }

    private static void rectangles(Console console, Consumer<Surface> show) {
        console.use(
                """
                layout(location = 0) in uvec4 corner;
                layout(location = 0) flat out uvec4 value;
                void main() {
                    gl_Position = vec4(vec2(corner.xy) / 8 - 1, 0, 1);
                    value = corner;
                }
                """,
                "layout(location = 0) flat in uvec4 value; DB_COLOR(0, uvec4, color); void main() { color = value; }");
        console.recorder.vertexLayout(VertexLayout.of(VertexFormat.UINT8_3).withCorners(0));
        for (Source source : Source.values()) {
            Surface target = console.blank(Format.RGBA8_UINT, 16, 16);
            console.recorder.colorTarget(0, target);
            source.vertices(console, 0, new byte[] {1, 1, 10, 0, 9, 5, 20, 0, 4, 14, 30, 0, 15, 3, 40, 0}, 4);
            source.indices(console, IndexType.UINT8, 1, 2, 3, 2);
            console.recorder.draw(Primitive.RECTANGLES, 0, 2);
            console.recorder.drawIndexed(Primitive.RECTANGLES, 0, 4, 0);
            show.accept(target);
        }
    }

    private static void storageImage(Console console, Consumer<Surface> show) {
        Surface read = console.noise(Format.RGBA8_UINT, 4, 4);
        Surface written = console.noise(Format.R32_UINT, 4, 5);
        console.useCompute("""
                readonly DB_IMAGE(0, rgba8ui, uimage2D, read);
                DB_IMAGE(3, r32ui, uimage2D, written);
                void main() { imageAtomicAdd(written, ivec2(gl_WorkGroupID.xy), imageLoad(read, ivec2(gl_WorkGroupID.yx)).g); }
                """);
        console.recorder.storageImage(0, read, Access.READ);
        console.recorder.storageImage(3, written, Access.READ_WRITE);
        console.recorder.dispatch(4, 4, 1);
        show.accept(written);
    }

    /** The library's own draws come between two of the guest's that share their state. */
    private static void clearsAndBlits(Console console, Consumer<Surface> show) {
        Surface color = console.noise(Format.RGBA8_UNORM, 8, 8);
        Surface depth = console.noise(Format.S8_D24, 8, 8);
        console.recorder.depthTarget(depth);
        console.recorder.scissor(1, 1, 5, 6);
        console.paint(color, new Rect(0, 0, 3, 3), 0.2, 0.4, 0.6, 0.8);
        console.recorder.clearColor(0, 1, 1, 0, 0, 0b0101);
        console.recorder.clearStencil(0x55, 0x0F);
        console.recorder.blit(color, new Rect(8, 0, -4, 4), color, new Rect(0, 0, 8, 4), Sampler.Filter.LINEAR);
        console.recorder.blit(depth, new Rect(0, 0, 4, 4), depth, new Rect(3, 4, 4, 4), Sampler.Filter.NEAREST);
        console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        show.accept(color);
        show.accept(depth);
    }

    private static void queries(Console console, Consumer<Surface> show) {
        Surface target = console.blank(Format.RGBA8_UNORM, 8, 8);
        Surface counts = console.blank(Format.RG32_UINT, 3, 1);
        for (int draw = 0; draw < 6; draw++) {
            console.recorder.occlusionQuery(draw % 4 - 1);
            console.paint(target, new Rect(0, 0, draw + 1, 3), 1, 1, 1, 1);
        }
        console.recorder.resetQuery(1);
        console.recorder.copyQueries(0, 3, counts.address());
        show.accept(counts);
    }
}
