package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.internal.ZeroPages;
import dev.drawbridge.oracle.WrappedBackend;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.util.vma.Vma;
import org.lwjgl.util.vma.VmaTotalStatistics;

/** Runs long enough for a leak to show, and compares the end with the halfway mark. Short unless told otherwise. */
class SoakTest {
    private static final int FRAMES = Integer.getInteger("soak.frames", 1200);
    private static final int CYCLES = Integer.getInteger("soak.cycles", 12);
    private static final long MIB = 1 << 20;
    private static final int BLOCK_BYTES = 64 << 10;
    private static final int LIVE_BLOCKS = 8;
    private static final int MAX_NEW_OBJECTS = 550;
    private static final Surface SCREEN = Surface.of(0x1000, Format.RGBA8_UNORM, 32, 32);
    private static final String COVER =
            "layout(location = 0) in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }";
    private static final String PAINT = """
            DB_TEXTURE(0, sampler2D, source);
            DB_COLOR(0, vec4, color);
            void main() { color = dbTexel(source, dbPixel()) + 0 * dbOwnPixel(color); }
            """;

    private record Levels(
            long heapBytes,
            long residentBytes,
            long threads,
            long openFiles,
            long deviceBytes,
            long deviceAllocations,
            long resources,
            long descriptorPools) {}

    private final GuestMemory memory = GuestMemory.create();
    private final ByteBuffer ram = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private final ArrayDeque<ZeroPages> blocks = new ArrayDeque<>();
    private VulkanDevice device;

    @BeforeEach
    void mapRam() {
        ram.asFloatBuffer().put(new float[] {-1, -1, 3, -1, -1, 3});
        memory.map(0, Backing.of(ram));
    }

    private Drawbridge open() {
        return Drawbridge.builder(memory)
                .backend(new WrappedBackend(new VulkanProvider(), opened -> device = (VulkanDevice) opened))
                .options(Options.DEFAULTS.with(Option.DESCRIPTOR_SETS, 256))
                .open();
    }

    @Test
    void framesWithMappingChurn() throws IOException, JMException {
        try (Drawbridge gpu = open()) {
            Map<String, Long> objectsHalfway = Map.of();
            Levels halfway = null;
            Program program = gpu.program(COVER, PAINT);
            for (int frame = 0; frame < FRAMES; frame++) {
                if (frame % 200 == 0) {
                    program.close();
                    program = gpu.program(COVER, PAINT);
                }
                frame(gpu, program, frame);
                if (frame == FRAMES / 2 - 1) {
                    objectsHalfway = liveObjects();
                    halfway = levels();
                }
            }
            assertFlat(FRAMES + " frames", halfway, levels());
            // One small object kept for each frame would not show in a short run's bytes. Bounded caches swing by less.
            for (Map.Entry<String, Long> now : liveObjects().entrySet()) {
                assertThat(now.getValue() - objectsHalfway.getOrDefault(now.getKey(), 0L))
                        .as(now.getKey())
                        .isLessThan(MAX_NEW_OBJECTS);
            }
            unmapAll(FRAMES);
        }
    }

    @Test
    void openingAndClosing() throws IOException {
        Levels halfway = null;
        Levels last = null;
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            try (Drawbridge gpu = open()) {
                frame(gpu, gpu.program(COVER, PAINT), cycle);
                if (cycle == CYCLES / 2 - 1) {
                    halfway = levels();
                } else if (cycle == CYCLES - 1) {
                    last = levels();
                }
            }
        }
        unmapAll(CYCLES);
        assertFlat(CYCLES + " cycles", halfway, last);
    }

    /** Each frame maps new memory at a new address, uses it in every way, checks a pixel, and unmaps the oldest. */
    private void frame(Drawbridge gpu, Program program, int frame) {
        long block = addressOf(frame);
        blocks.add(new ZeroPages(BLOCK_BYTES, 0));
        memory.map(
                block,
                blocks.getLast().backing(),
                0,
                BLOCK_BYTES,
                frame % 2 == 0 ? MappingKind.FENCED : MappingKind.ORDERED);
        Recorder recorder = gpu.recorder();
        recorder.program(program);
        recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_2));
        recorder.copy(0, block, 24);
        recorder.vertices(0, block, 8);
        recorder.fill(block + 0x1000, 64, frame);
        Surface between = Surface.of(block + 0x2000, Format.RGBA8_UNORM, 16, 16);
        recorder.colorTarget(0, between);
        recorder.texture(
                0,
                Texture.indexed(block + 0x1100, Texture.Encoding.INDEX4, 8, 8, block + 0x1000, Format.RGBA8_UNORM),
                Sampler.NEAREST);
        recorder.occlusionQuery(frame % 100);
        recorder.draw(Primitive.TRIANGLES, 0, 3);
        recorder.colorTarget(0, SCREEN);
        recorder.texture(0, between, Sampler.NEAREST);
        recorder.draw(Primitive.TRIANGLES, 0, 3);
        recorder.hostReadBarrier(SCREEN.address(), 4);
        gpu.await(recorder.endFrame());
        assertThat(ram.getInt((int) SCREEN.address())).isEqualTo(frame);
        if (blocks.size() > LIVE_BLOCKS) {
            unmapOldest(frame + 1);
        }
    }

    private static long addressOf(int frame) {
        return (1L + frame) << 24;
    }

    private void unmapOldest(int frames) {
        memory.unmap(addressOf(frames - blocks.size()), BLOCK_BYTES);
        blocks.remove().close();
    }

    private void unmapAll(int frames) {
        while (!blocks.isEmpty()) {
            unmapOldest(frames);
        }
    }

    /** Counts the library's live objects by class, but for the nodes of old leases, of which a bounded cache holds many. */
    private static Map<String, Long> liveObjects() throws JMException {
        String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {null},
                        new String[] {String[].class.getName()});
        return Pattern.compile("(\\d+) +\\d+ +(dev\\.drawbridge\\S+)")
                .matcher(histogram)
                .results()
                .filter(row -> !row.group(2).contains("SpanTree"))
                .collect(Collectors.toMap(row -> row.group(2), row -> Long.valueOf(row.group(1)), Long::sum));
    }

    private Levels levels() throws IOException {
        System.gc();
        var total = VmaTotalStatistics.create();
        Vma.vmaCalculateStatistics(device.gpu.allocator, total);
        long heapBytes =
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        Path process = Path.of("/proc/self");
        long residentBytes = 0;
        long openFiles = 0;
        if (OS.LINUX.isCurrentOs()) {
            residentBytes =
                    Long.parseLong(Files.readString(process.resolve("statm")).split(" ", 3)[1]) * 4096;
            try (Stream<Path> files = Files.list(process.resolve("fd"))) {
                openFiles = files.count();
            }
        }
        return new Levels(
                heapBytes,
                residentBytes,
                Thread.activeCount(),
                openFiles,
                total.total().statistics().allocationBytes(),
                total.total().statistics().allocationCount(),
                device.gpu.liveResources.get(),
                device.descriptors.pools.poolCount());
    }

    private static void assertFlat(String run, Levels halfway, Levels last) {
        System.out.printf("%s%n  halfway %s%n  at the end %s%n", run, halfway, last);
        assertThat(last.heapBytes - halfway.heapBytes).as("heap").isLessThan(2 * MIB);
        // The JVM's compilers and its heap's pages come and go in this too.
        assertThat(last.residentBytes - halfway.residentBytes).as("resident").isLessThan(96 * MIB);
        assertThat(last.threads - halfway.threads).as("threads").isLessThan(4);
        assertThat(last.openFiles - halfway.openFiles).as("files").isLessThan(4);
        assertThat(last.deviceBytes - halfway.deviceBytes).as("device memory").isLessThan(9 * MIB);
        assertThat(last.deviceAllocations - halfway.deviceAllocations)
                .as("allocations")
                .isLessThan(4);
        assertThat(last.resources - halfway.resources).as("resources").isLessThan(4);
        assertThat(last.descriptorPools - halfway.descriptorPools)
                .as("descriptor pools")
                .isLessThan(2);
    }
}
