package dev.drawbridge.agx.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.agx.AgxDriver;
import dev.drawbridge.agx.codec.Room;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class ArenaTest {
    private long nextAddress = 1 << 20;

    @Test
    void theGpuCanReadAheadOfEveryRoom() {
        AgxDriver allocator = (AgxDriver) Proxy.newProxyInstance(
                AgxDriver.class.getClassLoader(), new Class<?>[] {AgxDriver.class}, (proxy, method, arguments) -> {
                    nextAddress += 1 << 20;
                    return new AgxDriver.Block(nextAddress, ByteBuffer.allocate((int) arguments[0]));
                });
        Arena arena = new Arena(allocator, 40);
        Room room = new Room();
        for (int round = 0; round < 100; round++) {
            int bytes = round == 50 ? 1 << 16 : 2048;
            arena.reserve(bytes, room);
            assertThat(room.buffer.capacity() - room.offset - bytes).isGreaterThanOrEqualTo(0x800);
        }
    }
}
