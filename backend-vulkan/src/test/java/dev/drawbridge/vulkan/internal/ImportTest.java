package dev.drawbridge.vulkan.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.system.MemoryUtil.memAddress;
import static org.lwjgl.system.MemoryUtil.memAlignedAlloc;
import static org.lwjgl.system.MemoryUtil.memAlignedFree;

import dev.drawbridge.Option;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.Encoder;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ImportTest {
    private static final int BYTES = 1 << 16;

    private final ByteBuffer host = memAlignedAlloc(2 * BYTES, 2 * BYTES);

    @AfterEach
    void free() {
        memAlignedFree(host);
    }

    @Test
    void readsAndWritesHostMemoryInPlace() {
        try (Rig rig = new Rig()) {
            assumeImports(rig);
            DeviceBuffer imported = rig.own(rig.device.importMemory(memAddress(host), BYTES));
            DevicePipeline pipeline = rig.compute("""
                    layout(binding = 0) uniform Factor { uint factor; };
                    layout(binding = 32) buffer Word { uint word; };
                    void main() { word *= factor; }""", uses -> {
                uses.uniformMask = 1;
                uses.storageMask = 1;
            });
            for (int factor = 2; factor <= 3; factor++) {
                host.putInt(256, factor).putInt(1024, 21);
                rig.run(encoder -> {
                    encoder.pipeline(pipeline);
                    encoder.uniforms(0, imported, 256, 16);
                    encoder.storage(0, imported, 1024, 4);
                    encoder.dispatch(1, 1, 1);
                    encoder.barrier(Encoder.DISPATCHES);
                    encoder.copy(imported, 1024, imported, BYTES - 4, 4);
                });
                assertThat(host.getInt(BYTES - 4)).isEqualTo(21 * factor);
            }
        }
    }

    @Test
    void neverRoundsAnImportOut() {
        try (Rig rig = new Rig(Rig.VALIDATED.with(Option.IMPORT_ALIGNMENT_BYTES, BYTES))) {
            assumeImports(rig);
            Capabilities capabilities = rig.device.capabilities();
            assertThat(capabilities.importAlignmentBytes()).isEqualTo(BYTES);
            assertThat(rig.device.importMemory(memAddress(host) + 4096, BYTES)).isNull();
            assertThat(rig.device.importMemory(memAddress(host), 12_288)).isNull();
            assertThat(rig.device.canImportFreshMemory(BYTES)).isTrue();
            assertThat(rig.device.canImportFreshMemory(capabilities.maxImportBytes() + BYTES))
                    .isFalse();
        }
    }

    @Test
    void importsNothingWhenSwitchedOff() {
        try (Rig rig = new Rig(Rig.VALIDATED.with(Option.IMPORTS, false))) {
            assertThat(rig.device.capabilities().importAlignmentBytes()).isZero();
            assertThat(rig.device.importMemory(memAddress(host), BYTES)).isNull();
            assertThat(rig.device.canImportFreshMemory(BYTES)).isFalse();
        }
    }

    private static void assumeImports(Rig rig) {
        assumeTrue(rig.device.capabilities().importAlignmentBytes() != 0, "the device cannot import host memory");
    }
}
