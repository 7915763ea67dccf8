package dev.drawbridge.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.Protection;
import dev.drawbridge.memory.WriteTracking;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lwjgl.system.MemoryUtil;

class HostMemoryTest {
    private static final int SIZE = 10_000;

    @Property(tries = 100, seed = "2")
    void copiesAnySpanBothWays(
            @ForAll Memories kind, @ForAll WriteTracking tracking, @ForAll boolean direct, @ForAll Random random) {
        Memories.Ram ram = kind.create(SIZE, tracking);
        byte[] model = new byte[SIZE];
        ByteBuffer other = direct ? ByteBuffer.allocateDirect(SIZE + 8) : ByteBuffer.allocate(SIZE + 8);
        other.order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .position(5);
        for (int step = 0; step < 30; step++) {
            int offset = random.nextInt(SIZE);
            int bytes = random.nextInt(Math.min(SIZE - offset, 1 << random.nextInt(14)) + 1);
            int index = random.nextInt(8);
            byte[] expected = new byte[SIZE + 8];
            random.nextBytes(expected);
            other.put(0, expected);
            if (random.nextBoolean()) {
                ram.backing().copyIn(offset, other, index, bytes);
                System.arraycopy(expected, index, model, offset, bytes);
            } else {
                ram.backing().copyOut(offset, other, index, bytes);
                System.arraycopy(model, offset, expected, index, bytes);
            }
            assertThat(other.position()).isEqualTo(5);
            assertThat(other.duplicate().clear().mismatch(ByteBuffer.wrap(expected)))
                    .isEqualTo(-1);
        }
        byte[] actual = new byte[SIZE];
        for (int offset = 0; offset < SIZE; offset++) {
            actual[offset] = ram.load(offset);
        }
        assertThat(actual).isEqualTo(model);
    }

    @Test
    void copiesAcrossTheGibibytesOfLargeNativeMemory() {
        ByteBuffer real = ByteBuffer.allocateDirect(16);
        long offset = (5L << 30) - 7;
        HostMemory huge = HostMemory.ofNative(MemoryUtil.memAddress(real) - offset, 16L << 30, WriteTracking.COMPARED);
        real.putLong(0, 0x0102030405060708L);
        ByteBuffer copy = ByteBuffer.allocate(16);

        // Only these 16 bytes exist, so touching any other would be seen.
        huge.compared().collect(offset, offset + 16, (start, end) -> {});
        huge.copyOut(offset, copy, 0, 16);
        huge.copyIn(offset + 4, copy, 0, 8);

        assertThat(copy.getLong(0)).isEqualTo(0x0102030405060708L);
        assertThat(real.getLong(4)).isEqualTo(0x0102030405060708L);
    }

    @Test
    void mapsAReadOnlyFileAsRead(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("rom"), new byte[] {1, 2, 3, 4});
        AddressSpace space = new AddressSpace(Duration.ZERO);
        try (FileChannel channel = FileChannel.open(file)) {
            space.map(0x1000, Backing.of(channel.map(FileChannel.MapMode.READ_ONLY, 0, 4)));
        }
        Range range = space.lease().find(0x1000);
        ByteBuffer copy = ByteBuffer.allocate(4);
        range.backing().copyOut(0, copy, 0, 4);

        assertThat(copy.array()).containsExactly(1, 2, 3, 4);
        assertThat(range.readable()).isTrue();
        assertThat(range.writable()).isFalse();
        assertThat(range.backing().nativeAddress()).isNotZero();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> space.protect(0x1000, 4, Protection.READ_WRITE))
                .withMessageContaining("read-only");
    }

    @Test
    void rejectsWhatIsNotMemory() {
        assertThatIllegalArgumentException().isThrownBy(() -> Backing.of(new byte[0]));
        assertThatIllegalArgumentException().isThrownBy(() -> Backing.ofNative(0, 16));
        assertThatIllegalArgumentException().isThrownBy(() -> Backing.ofNative(4096, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> Backing.ofNative(-4096, 8192));
        assertThatIllegalArgumentException().isThrownBy(() -> Backing.ofNative(4096, 1L << 48));
    }

    @ParameterizedTest
    @EnumSource
    void rejectsSpansOutsideTheBacking(Memories kind) {
        HostMemory backing = kind.create(16, WriteTracking.REPORTED).backing();
        ByteBuffer other = ByteBuffer.allocate(64);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> backing.written(8, 9))
                .withMessageContaining("[0x8, 0x11)");
        assertThatIllegalArgumentException().isThrownBy(() -> backing.written(8, Long.MAX_VALUE));
        assertThatIllegalArgumentException().isThrownBy(() -> backing.copyOut(-1, other, 0, 4));
        assertThatIllegalArgumentException().isThrownBy(() -> backing.copyIn(13, other, 0, 4));
    }
}
