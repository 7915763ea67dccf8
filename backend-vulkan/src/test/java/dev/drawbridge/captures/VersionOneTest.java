package dev.drawbridge.captures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Capture;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code version-1.capture} was written by {@link #record} when the format was new. It must never be made again. */
class VersionOneTest {
    private static final long VERTICES = Console.RAM + 0x1000;
    private static final long TEXELS = Console.RAM + 0x2000;
    private static final long PALETTE = Console.RAM + 0x3000;
    private static final long WORDS = Console.RAM + 0x4000;
    private static final long FENCED = 0x1_0000_0000L;
    private static final Surface IMAGE = Surface.of(Console.RAM + 0x5000, Format.R32_UINT, 4, 4);
    private static final Surface DEPTH = Surface.of(Console.RAM + 0x6000, Format.D24_S8, 16, 16);

    @Test
    void stillReplaysToWhatItsCommandsDraw(@TempDir Path folder) throws Exception {
        Path today = folder.resolve("today.capture");
        List<ByteBuffer> drawn = new ArrayList<>();
        try (Console console = new Console();
                Capture capture = console.capture(today)) {
            record(console);
            for (Surface picture : List.of(Console.SCREEN, IMAGE, Console.words(WORDS, 16))) {
                capture.show(picture);
                console.memory.acquire(picture.address(), picture.sizeBytes());
                drawn.add(ByteBuffer.allocate((int) picture.sizeBytes())
                        .put(console.ram.slice((int) (picture.address() - Console.RAM), (int) picture.sizeBytes()))
                        .flip());
            }
            console.recorder.endFrame();
        }
        assertThat(distinctWords(drawn.get(0))).as("distinct pixels").isGreaterThan(20);
        Path kept =
                Path.of(VersionOneTest.class.getResource("version-1.capture").toURI());
        assertThat(Console.replay(kept, Options.DEFAULTS)).isEqualTo(drawn);
    }

    private static long distinctWords(ByteBuffer picture) {
        return IntStream.range(0, picture.limit() / Integer.BYTES)
                .map(picture.asIntBuffer()::get)
                .distinct()
                .count();
    }

    private static void record(Console console) {
        for (int word = 0; word < 0x500; word++) {
            console.write(TEXELS + 4L * word, word * 0x9E3779B9);
        }
        draws(console);
        transfers(console);
    }

    private static void draws(Console console) {
        Recorder gpu = console.recorder;
        Program program = console.gpu.program("""
                layout(location = 0) in vec2 position;
                void main() { gl_Position = vec4(position / 8 - 1, 0.5, 1); }
                """, """
                DB_PUSH_CONSTANTS Draw { uint added; };
                DB_UNIFORMS(0) Block { uint mask; };
                DB_TEXTURE(0, usampler2DArray, tiled);
                DB_TEXTURE(1, usampler2D, plain);
                DB_COLOR(0, uvec4, color);
                void main() {
                    color = dbOwnPixel(color) * 3 + added + (texelFetch(tiled, ivec3(dbPixel() % 4, 1), 1) & mask) + dbTexel(plain, dbPixel() % 4);
                }
                """);
        console.write(VERTICES, 0x0C0D_0201);
        console.write(VERTICES + 4, 0x1010_0505);
        gpu.program(program);
        gpu.colorTarget(0, Console.SCREEN);
        gpu.depthTarget(DEPTH);
        gpu.clearColor(0, 9, 0, 0, 0);
        gpu.clearDepth(1);
        gpu.clearStencil(0);
        gpu.clearStencil(0xFF, 0x0F);
        gpu.depthStencil(DepthStencil.depth(Compare.LESS, true));
        gpu.viewport(0, 0, 16, 16, 0, 1);
        gpu.pushConstants(ByteBuffer.wrap(new byte[] {7, 0, 0, 0}));
        gpu.uniforms(0, PALETTE, 4);
        gpu.texture(
                0,
                Texture.indexed(TEXELS, Texture.Encoding.INDEX4, 8, 8, PALETTE, Format.R32_UINT)
                        .withTiling(Tiling.of(4, 2))
                        .withLevels(2)
                        .asArray(2, 64),
                Sampler.NEAREST);
        gpu.texture(1, Surface.of(TEXELS, Format.R32_UINT, 8, 8), Sampler.NEAREST);
        gpu.vertexLayout(VertexLayout.of(VertexFormat.USCALED8_2).withCorners(0));
        gpu.vertices(0, VERTICES, 2);
        gpu.occlusionQuery(3);
        gpu.promise().bounds(1, 2, 12, 10).noOverlap().readsWithin(1, 0, 0, 4, 4);
        gpu.draw(Primitive.RECTANGLES, 0, 2);
        gpu.logicOp(LogicOp.XOR);
        gpu.indices(IndexType.UINT8, ByteBuffer.wrap(new byte[] {2, 3}));
        gpu.promise().primitiveBounds(new int[] {5, 5, 11, 11}, 1).vertexRange(2, 2);
        gpu.drawIndexed(Primitive.RECTANGLES, 0, 2, 0);
        gpu.blit(Console.SCREEN, new Rect(8, 0, -8, 8), Console.SCREEN, new Rect(0, 12, 4, 4), Sampler.Filter.NEAREST);
        program.close();
        gpu.endFrame();
    }

    private static void transfers(Console console) {
        Recorder gpu = console.recorder;
        byte[] fenced = new byte[64];
        console.memory.map(FENCED, Backing.of(fenced), 0, fenced.length, MappingKind.FENCED);
        gpu.program(console.gpu.computeProgram("""
                DB_IMAGE(0, r32ui, uimage2D, image);
                DB_STORAGE(0) Words { uint words[]; };
                void main() { imageStore(image, ivec2(gl_WorkGroupID), uvec4(words[gl_WorkGroupID.x] + gl_WorkGroupID.y)); }
                """));
        gpu.fill(FENCED, 16, 0x1234_5678);
        gpu.signalEvent(1);
        gpu.waitEvent(1);
        gpu.storageImage(0, IMAGE, Access.READ_WRITE);
        gpu.region(0, FENCED, 64);
        gpu.dispatch(4, 4, 1);
        gpu.barrier();
        gpu.copy(FENCED, WORDS, 6);
        gpu.hostReadBarrier(FENCED, 64);
        console.gpu.await(gpu.submit());
        fenced[0] = 1;
        console.memory.written(FENCED, 1);
        gpu.copy(FENCED, WORDS + 8, 4);
        gpu.upload(WORDS + 13, ByteBuffer.wrap(new byte[] {1, 2, 3}));
        gpu.timestamp(4);
        gpu.resetQuery(4);
        gpu.copyQueries(3, 2, WORDS + 16);
        gpu.endCommandBuffer();
        console.memory.unmap(FENCED, fenced.length);
    }
}
