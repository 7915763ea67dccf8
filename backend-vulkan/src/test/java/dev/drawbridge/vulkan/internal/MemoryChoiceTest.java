package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;

import dev.drawbridge.spi.device.Placement;
import dev.drawbridge.vulkan.internal.MemoryChoice.Request;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The heaps of GPUs that the tests do not run on. */
class MemoryChoiceTest {
    private static final int LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    private static final int MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    private static final MemoryChoice.Type VIDEO = new MemoryChoice.Type(LOCAL, 8L << 30);
    private static final MemoryChoice.Type WHOLE_BAR = new MemoryChoice.Type(LOCAL | MAPPABLE, 8L << 30);
    private static final MemoryChoice.Type WINDOW = new MemoryChoice.Type(LOCAL | MAPPABLE, 256 << 20);
    private static final MemoryChoice.Type COMBINED = new MemoryChoice.Type(MAPPABLE, 16L << 30);
    private static final MemoryChoice.Type CACHED =
            new MemoryChoice.Type(MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 16L << 30);

    /** Returns the types in the order in which the allocator tries them. */
    private static Stream<MemoryChoice.Type> tried(
            List<MemoryChoice.Type> types, boolean assumesWindow, Placement placement) {
        Request request = new MemoryChoice(types, assumesWindow).request(placement);
        return IntStream.range(0, types.size())
                .filter(index -> (request.typeMask() >> index & 1) != 0)
                .mapToObj(types::get)
                .filter(type -> type.has(request.requiredFlags()))
                .sorted(Comparator.comparing(type -> !type.has(request.preferredFlags())));
    }

    @Test
    void withASmallBarBuffersLieInTheRestOfVideoMemory() {
        List<MemoryChoice.Type> types = List.of(VIDEO, COMBINED, WINDOW, CACHED);
        assertThat(tried(types, false, Placement.DEVICE)).containsExactly(VIDEO, COMBINED, CACHED);
        assertThat(tried(types, false, Placement.STAGING)).containsExactly(CACHED, COMBINED);
        assertThat(tried(types, false, Placement.HOST)).containsExactly(CACHED, COMBINED);
        assertThat(new MemoryChoice(types, false).request(Placement.DEVICE).isMapped())
                .isFalse();
        assertThat(new MemoryChoice(types, false).videoBytes).isEqualTo(8L << 30);
    }

    @Test
    void withAResizableBarTheCpuWritesVideoMemory() {
        List<MemoryChoice.Type> types = List.of(VIDEO, COMBINED, CACHED, WHOLE_BAR);
        assertThat(tried(types, false, Placement.DEVICE)).containsExactly(WHOLE_BAR, COMBINED, CACHED);
        assertThat(tried(types, false, Placement.STAGING)).startsWith(WHOLE_BAR);
        assertThat(tried(types, false, Placement.HOST)).startsWith(CACHED);
        assertThat(tried(types, true, Placement.DEVICE)).startsWith(VIDEO);
        assertThat(tried(types, true, Placement.STAGING)).startsWith(CACHED);
    }

    @Test
    void aUnifiedGpuMapsEverything() {
        MemoryChoice.Type shared =
                new MemoryChoice.Type(LOCAL | MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, VIDEO.heapBytes());
        for (Placement placement : Placement.values()) {
            assertThat(tried(List.of(VIDEO, shared), false, placement)).containsExactly(shared);
            assertThat(tried(List.of(shared), true, placement)).containsExactly(shared);
        }
    }
}
