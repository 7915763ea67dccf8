package dev.drawbridge.agx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Counter;
import dev.drawbridge.DeviceException;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The contract, on a GPU that works in place and as late as it may. */
class DriverTest {
    private static final long RAM = 0x1000;
    private static final int RAM_BYTES = 2048;

    private final byte[] ram = new byte[RAM_BYTES];
    private final GuestMemory memory = GuestMemory.create();
    private LateGpu driver = new LateGpu();
    private Drawbridge gpu;

    private Recorder open(MappingKind kind, WriteTracking tracking, Options options) {
        memory.map(RAM, Backing.of(ram, tracking), 0, RAM_BYTES, kind);
        driver.map(RAM, ram);
        gpu = Drawbridge.builder(memory)
                .backend(AgxBackend.create().withDriver(driver))
                .options(options)
                .open();
        return gpu.recorder();
    }

    private Recorder openFenced() {
        return open(MappingKind.FENCED, WriteTracking.REPORTED, Options.DEFAULTS);
    }

    @AfterEach
    void closesTheDriver() {
        gpu.close();
        assertThat(driver.closed).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "ORDERED,REPORTED,true",
        "ORDERED,REPORTED,false",
        "ORDERED,COMPARED,true",
        "FENCED,REPORTED,true",
        "FENCED,COMPARED,true"
    })
    void givesTheResultOfRunningInOrder(MappingKind kind, WriteTracking tracking, boolean shortcuts) {
        Recorder recorder = open(kind, tracking, Options.DEFAULTS.withShortcuts(shortcuts));
        SplittableRandom random = new SplittableRandom(1);
        byte[] expected = new byte[RAM_BYTES];
        for (int step = 0; step < 3000; step++) {
            byte[] data = new byte[random.nextInt(1, 300)];
            random.nextBytes(data);
            int from = random.nextInt(RAM_BYTES - data.length);
            int to = random.nextInt(RAM_BYTES - data.length);
            switch (random.nextInt(5)) {
                case 0 -> {
                    recorder.copy(RAM + from, RAM + to, data.length);
                    System.arraycopy(expected, from, expected, to, data.length);
                }
                case 1 -> {
                    recorder.upload(RAM + to, ByteBuffer.wrap(data));
                    System.arraycopy(data, 0, expected, to, data.length);
                    Arrays.fill(data, (byte) 0);
                }
                case 2 -> {
                    if (kind == MappingKind.FENCED) {
                        recorder.hostReadBarrier(RAM + to, data.length);
                        gpu.await(recorder.submit());
                    }
                    System.arraycopy(data, 0, ram, to, data.length);
                    System.arraycopy(data, 0, expected, to, data.length);
                    if (tracking == WriteTracking.REPORTED) {
                        memory.written(RAM + to, data.length);
                    }
                }
                case 3 -> {
                    memory.acquire(RAM + to, data.length);
                    assertThat(ByteBuffer.wrap(ram, to, data.length))
                            .isEqualTo(ByteBuffer.wrap(expected, to, data.length));
                }
                default -> recorder.submit();
            }
        }
        memory.unmap(RAM, RAM_BYTES);
        assertThat(ram).isEqualTo(expected);
        assertThat(gpu.totals().get(Counter.PRIVATE_VERSIONS) > 0).isEqualTo(kind == MappingKind.ORDERED && shortcuts);
        assertThat(gpu.totals().get(Counter.STALLS) > 0).isEqualTo(kind == MappingKind.ORDERED);
        assertThat(driver.allocatedBytes).as("memory is used again").isLessThan(512 * 1024);
    }

    @Test
    void inlineDataLastsUntilItsBatchIsComplete() {
        Recorder recorder = openFenced();
        byte[] expected = new byte[8];
        for (int batch = 0; batch < expected.length; batch++) {
            expected[batch] = (byte) (batch + 1);
            recorder.upload(RAM + batch, ByteBuffer.wrap(expected, batch, 1));
            for (int i = 0; i < 200; i++) {
                recorder.upload(RAM + 1024, ByteBuffer.allocate(1024));
            }
            recorder.submit();
        }
        memory.acquire(RAM, expected.length);
        assertThat(ram).startsWith(expected);
    }

    @Test
    void aHostReadEndsOwnershipOnlyOfBytesNotWrittenAgain() {
        Recorder recorder = openFenced();
        recorder.fill(RAM, 8, 1);
        recorder.hostReadBarrier(RAM, 8);
        long ticket = recorder.submit();
        recorder.fill(RAM + 4, 4, 2);
        assertThat(gpu.isComplete(ticket)).isFalse();
        assertThat(memory.isGpuOwned(RAM, 4)).isTrue();
        gpu.await(ticket);
        assertThat(memory.isGpuOwned(RAM, 4)).isFalse();
        assertThat(memory.isGpuOwned(RAM + 4, 4)).isTrue();
    }

    @Test
    void overwritingWhatWasNeverAcquiredIsReported() {
        Recorder recorder = openFenced();
        recorder.fill(RAM, 8, 1);
        gpu.await(recorder.submit());
        memory.written(RAM, 4);
        assertThatThrownBy(() -> memory.acquire(RAM, 8))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("overwrote [0x0, 0x4)");
        memory.acquire(RAM, 8);
        assertThat(memory.isGpuOwned(RAM, 8)).isFalse();
    }

    @Test
    void renewingDiscardsWhatTheGpuWrote() {
        Recorder recorder = openFenced();
        recorder.fill(RAM, 8, 1);
        memory.renew(RAM, RAM_BYTES);
        assertThat(memory.isGpuOwned(RAM, 8)).isFalse();
        recorder.fill(RAM, 8, 2);
        memory.acquire(RAM, 8);
        assertThat(ram[0]).isEqualTo((byte) 2);
    }

    @Test
    void aDrawWaitsForIndicesThatTheGpuWritesAndShowsItsBindings() {
        Recorder recorder = openFenced();
        recorder.upload(RAM, ByteBuffer.wrap(new byte[] {3, 2, 4}));
        recorder.program(gpu.program("", ""));
        recorder.colorTarget(1, Surface.of(RAM + 1024, Format.R8_UINT, 8, 4).withPitch(16));
        recorder.clearColor(1, 9, 0, 0, 0);
        recorder.pushConstants(ByteBuffer.wrap(new byte[] {77, 0, 0, 0}));
        recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_2));
        recorder.vertices(0, ByteBuffer.allocate(64).put(16, (byte) 55), 8);
        recorder.indices(IndexType.UINT8, RAM);
        recorder.drawIndexed(Primitive.TRIANGLES, 0, 3, 0);
        assertThat(driver.draws)
                .containsExactly(
                        "clear [0, 0, 8, 4] to 9",
                        "PUSH_CONSTANTS 0: 128 bytes after 0, stride 0, from 77",
                        "VERTICES 0: 24 bytes after 16, stride 8, from 55",
                        "INDICES 0: 3 bytes after 0, stride 1, from 3",
                        "TARGET 1: 56 bytes after 0, stride 0, from 0",
                        "TRIANGLES x 3 in 8.0 x 4");
        assertThat(gpu.totals().get(Counter.STALLS)).isOne();
        assertThat(memory.isGpuOwned(RAM + 1024 + 16, 1)).isTrue();
        assertThat(memory.isGpuOwned(RAM + 1024 + 8, 8)).as("between rows").isFalse();
    }

    @Test
    void aProgramIsReleasedOnceItsWorkIsComplete() {
        Recorder recorder = openFenced();
        try (Program program = gpu.computeProgram("")) {
            recorder.program(program);
            recorder.dispatch(1, 1, 1);
        }
        long ticket = recorder.submit();
        assertThat(driver.released).isEmpty();
        gpu.await(ticket);
        assertThat(driver.released).containsExactly(1L);
    }

    @Test
    void aBadLaunchIsRefusedAndAFailedSubmitLosesTheDevice() {
        driver = new LateGpu() {
            @Override
            public void fill(AgxBinding destination, int pattern, AgxLaunch launch) {
                launch.program(65, 0, 0);
            }

            @Override
            public void submit(ByteBuffer commands) {
                throw new IllegalStateException("EINVAL");
            }
        };
        Recorder recorder = openFenced();
        assertThatThrownBy(() -> recorder.fill(RAM, 4, 1)).hasMessageContaining("program address is 0x41");
        assertThat(memory.isGpuOwned(RAM, 4)).isFalse();
        recorder.copy(RAM, RAM + 4, 4);
        assertThatThrownBy(recorder::submit).isInstanceOf(DeviceException.class).hasMessageContaining("EINVAL");
        assertThatThrownBy(() -> recorder.copy(RAM, RAM + 4, 4)).hasMessageContaining("device is lost");
    }
}
