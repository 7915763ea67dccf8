package dev.drawbridge.metal.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Backend;
import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A guest with a screen of two pixels. It fails the test when closed if validation had anything to say. */
final class Console implements AutoCloseable {
    static final Options VALIDATED = Options.DEFAULTS.with(Option.VALIDATION, true);
    static final Surface SCREEN = Surface.of(0, Format.R32_UINT, 2, 1);

    /** Every three vertices cover the viewport. */
    static final String COVER = """
            void main() { gl_Position = vec4(gl_VertexIndex % 3 == 1 ? 4 : -2, gl_VertexIndex % 3 == 2 ? 6 : -2, 0, 1); }
            """;

    static final String INCREMENT = "DB_COLOR(0, uvec4, color); void main() { color = dbOwnPixel(color) + 1; }";

    final GuestMemory memory = GuestMemory.create();
    final Drawbridge bridge;
    final Recorder gpu;

    private final int[] ram = new int[1024];

    Console(Backend backend, Options options) {
        memory.map(0, Backing.of(ram));
        bridge = Drawbridge.builder(memory).backend(backend).options(options).open();
        gpu = bridge.recorder();
        gpu.colorTarget(0, SCREEN);
    }

    /** Adds to each pixel of the screen, with one draw of that many triangles on top of each other. */
    void add(int triangles) {
        gpu.program(bridge.program(COVER, INCREMENT));
        gpu.draw(Primitive.TRIANGLES, 0, 3 * triangles);
    }

    int word(long address) {
        memory.acquire(address, Integer.BYTES);
        return ram[(int) address / Integer.BYTES];
    }

    int pixel(int x) {
        return word((long) x * Integer.BYTES);
    }

    long count(Counter counter) {
        return bridge.totals().get(counter);
    }

    static ByteBuffer bytes(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() {
        bridge.close();
        assertThat(count(Counter.VALIDATION_ERRORS)).as("validation messages").isZero();
    }
}
