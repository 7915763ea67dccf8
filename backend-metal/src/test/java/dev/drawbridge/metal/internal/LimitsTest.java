package dev.drawbridge.metal.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.drawbridge.Counter;
import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.metal.MetalBackend;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.Topology;
import dev.drawbridge.vulkan.VulkanBackend;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lwjgl.system.MemoryUtil;

/** Each of MoltenVK's limits is told to the planner, and holds for a plan that ignores it. */
class LimitsTest {
    private static final int KIB = 1024;
    private static final DeviceProgram NO_PROGRAM = () -> {};
    private static final VertexLayout ONE_WORD = VertexLayout.of(VertexFormat.UINT32);
    private static final String CORNERS = """
            layout(location = 0) in ivec2 corner;
            void main() { gl_Position = vec4(corner, 0, 1); }
            """;

    private static Device device;

    @BeforeAll
    static void open() {
        device = new MetalOnVulkan().openDevice(Options.DEFAULTS, new Tally());
    }

    @AfterAll
    static void close() {
        device.close();
    }

    @Test
    void thePlannerIsToldWhatMoltenVkLacks() {
        assertThat(device.capabilities())
                .extracting(Capabilities::robustAccess, Capabilities::depth24, Capabilities::feedbackLoops)
                .containsExactly(false, false, false);
        assertThat(device.supports(Feature.INTERLOCK)).isFalse();
    }

    @Test
    void aHostThatIsNotMetalSaysSo() {
        assumeTrue(!MetalInfo.isMetal(VulkanBackend.devices().get(0)));
        DeviceInfo info = device.info();
        assertThat(info.driver()).startsWith("not Metal");
        assertThat(info.paths().get("Metal")).startsWith("no");
    }

    @Test
    void onlyWholePagesOf16KibAreImported() {
        assumeTrue(device.capabilities().importAlignmentBytes() != 0);
        long address = MemoryUtil.nmemAlignedAllocChecked(16 * KIB, 32 * KIB);
        try {
            assertThat(device.importMemory(address + 4 * KIB, 16 * KIB)).isNull();
            assertThat(device.importMemory(address, 4 * KIB)).isNull();
            DeviceBuffer page = device.importMemory(address, 16 * KIB);
            assertThat(page).isNotNull();
            page.destroy();
        } finally {
            MemoryUtil.nmemAlignedFree(address);
        }
    }

    @Test
    void importedPagesAreWrittenInPlaceAndCheckedWhenANeighbourIsMapped() {
        assumeTrue(device.capabilities().importAlignmentBytes() != 0);
        int pageBytes = 16 * KIB;
        long address = 1 << 20;
        ByteBuffer ram = ByteBuffer.allocateDirect(3 * pageBytes).alignedSlice(pageBytes);
        Backing backing = Backing.of(ram);
        try (Console console = new Console(MetalBackend.create(), Console.VALIDATED)) {
            for (int page = 0; page < 2; page++) {
                long offset = (long) page * pageBytes;
                console.memory.map(address + offset, backing, offset, pageBytes, MappingKind.FENCED);
                console.gpu.fill(address + offset, 4, 0x01010101 * (page + 1));
                console.memory.acquire(address + offset, 4);
            }
            assertThat(new int[] {ram.get(0), ram.get(pageBytes)}).containsExactly(1, 2);
            assertThat(console.count(Counter.IN_PLACE_ACCESSES)).isEqualTo(2);
            assertThat(console.count(Counter.IMPORT_CHECKS)).isPositive();
        }
    }

    @ParameterizedTest
    @EnumSource(Topology.class)
    void stripsRestartWhateverThePipelineSays(Topology topology) {
        GraphicsPipeline made = MoltenVkLimits.impose(pipeline(topology, ONE_WORD, 0, 4, 0), NO_PROGRAM);
        assertThat(made.primitiveRestart()).isEqualTo(topology.name().endsWith("STRIP"));
    }

    @Test
    void aStripWithoutRestartStillDrawsVertex65535() {
        try (Console console = new Console(MetalBackend.create(), Console.VALIDATED)) {
            console.gpu.program(console.bridge.program(Console.COVER, Console.INCREMENT));
            console.gpu.promise().noOverlap();
            console.gpu.indices(
                    IndexType.UINT16,
                    Console.bytes(6)
                            .putShort(0, (short) 1)
                            .putShort(2, (short) 0xFFFF)
                            .putShort(4, (short) 2));
            console.gpu.drawIndexed(Primitive.TRIANGLE_STRIP, 0, 3, 0);
            assertThat(console.pixel(0)).isOne();
        }
    }

    @Test
    void aGuestsStrideOfTwoIsRepacked() {
        try (Console console = new Console(MetalBackend.create(), Console.VALIDATED)) {
            console.gpu.program(console.bridge.program(CORNERS, Console.INCREMENT));
            console.gpu.vertexLayout(VertexLayout.of(VertexFormat.SINT8_2));
            console.gpu.vertices(0, ByteBuffer.wrap(new byte[] {-2, -2, 4, -2, -2, 6}), 2);
            console.gpu.draw(Primitive.TRIANGLES, 0, 3);
            assertThat(console.pixel(0)).isOne();
            assertThat(console.count(Counter.REPACKS)).isOne();
        }
    }

    @Test
    void aGuestsOverlappingVerticesAreRepacked() {
        try (Console console = new Console(MetalBackend.create(), Console.VALIDATED)) {
            console.gpu.program(console.bridge.program(CORNERS, Console.INCREMENT));
            console.gpu.vertexLayout(VertexLayout.of(VertexFormat.SINT32_2));
            ByteBuffer chain = Console.bytes(16);
            chain.asIntBuffer().put(new int[] {-2, -2, 6, -2});
            console.gpu.vertices(0, chain, 4);
            console.gpu.draw(Primitive.TRIANGLES, 0, 3);
            assertThat(console.pixel(0)).isOne();
        }
    }

    @Test
    void aStrideThatIsNoMultipleOfFourIsRefused() {
        assertRefused(pipeline(Topology.POINTS, VertexLayout.of(VertexFormat.UINT16), 0, 6, 0), "stride of 6");
    }

    @Test
    void anAttributeWiderThanItsStrideIsRefused() {
        assertRefused(pipeline(Topology.POINTS, VertexLayout.of(VertexFormat.FLOAT32_2), 0, 4, 0), "would cut");
    }

    @Test
    void samplingInPlaceIsRefused() {
        assertRefused(pipeline(Topology.POINTS, ONE_WORD, 0, 4, 1), "cannot sample an attachment");
    }

    @Test
    void attributesBeyondTheirStrideUseUpVertexBuffers() {
        VertexLayout layout = VertexLayout.EMPTY;
        for (int location = 0; location < 5; location++) {
            layout = layout.with(location, 15, 4 * location, VertexFormat.UINT32);
        }
        assertThat(MoltenVkLimits.impose(pipeline(Topology.POINTS, layout, 15, 4, 0), NO_PROGRAM)
                        .attributes())
                .hasSize(5);
        layout = layout.with(5, 15, 20, VertexFormat.UINT32);
        assertRefused(pipeline(Topology.POINTS, layout, 15, 4, 0), "20 vertex buffers");
    }

    private static void assertRefused(GraphicsPipeline pipeline, String reason) {
        assertThatThrownBy(() -> device.preparePipeline(pipeline).get())
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining(reason);
    }

    private static GraphicsPipeline pipeline(
            Topology topology, VertexLayout layout, int stream, int strideBytes, int sampledMask) {
        return new GraphicsPipeline(
                NO_PROGRAM,
                new PassShape(Map.of(0, Format.R32_UINT), 0, false, sampledMask),
                topology,
                false,
                layout.attributes(),
                List.of(new GraphicsPipeline.VertexStream(stream, strideBytes, false)),
                new PipelineKey(),
                1,
                0);
    }
}
