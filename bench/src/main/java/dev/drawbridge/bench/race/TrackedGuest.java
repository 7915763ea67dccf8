package dev.drawbridge.bench.race;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.WriteTracking;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.concurrent.locks.LockSupport;

/** A console with 24 MiB of RAM in four mirrors, whose draws each copy the first texel of a texture to a pixel of their own. */
final class TrackedGuest implements AutoCloseable {
    static final int RAM_BYTES = 24 << 20;
    static final int MIRROR_SHIFT = 28;
    static final int MIRRORS = 4;
    static final int SIDE = 512;
    static final int MAX_DRAWS = 1000;

    /** The target and the vertices are in a backing of their own, as in VRAM. */
    static final long VRAM = 1L << 32;

    private static final int TARGET_BYTES = SIDE * SIDE * Integer.BYTES;
    private static final int VERTEX_BYTES = 4;
    private static final long NAP_NANOS = 200_000;

    private static final String VERTEX_SHADER = """
            layout(location = 0) in uvec2 corner;
            void main() { gl_Position = vec4(vec2(corner) / 256 - 1, 0, 1); }
            """;
    private static final String FRAGMENT_SHADER = """
            DB_TEXTURE(0, usampler2D, source);
            DB_COLOR(0, uvec4, color);
            void main() { color = texelFetch(source, ivec2(0), 0); }
            """;

    final GuestMemory memory = GuestMemory.create();
    final IntBuffer ram;
    final Backing backing;
    final int[] vram = new int[2 * TARGET_BYTES / Integer.BYTES];
    final Backing vramBacking;
    final Drawbridge bridge;
    private final Recorder recorder;

    /** RAM is an {@code int[]} unless it is native. */
    TrackedGuest(Settings settings, WriteTracking tracking, boolean isNative) {
        if (isNative) {
            ByteBuffer bytes = ByteBuffer.allocateDirect(RAM_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            ram = bytes.asIntBuffer();
            backing = Backing.of(bytes, tracking);
        } else {
            ram = IntBuffer.allocate(RAM_BYTES / Integer.BYTES);
            backing = Backing.of(ram.array(), tracking);
        }
        for (int word = 0; word < ram.capacity(); word++) {
            ram.put(word, word);
        }
        for (int draw = 0; draw < MAX_DRAWS; draw++) {
            int at = TARGET_BYTES / Integer.BYTES + 3 * draw;
            vram[at] = (2 * draw % SIDE) | (2 * draw / SIDE * 2) << 16;
            vram[at + 1] = vram[at] + 2;
            vram[at + 2] = vram[at] + (2 << 16);
        }
        for (long mirror = 0; mirror < MIRRORS; mirror++) {
            memory.map(mirror << MIRROR_SHIFT, backing);
        }
        vramBacking = Backing.of(vram, tracking);
        memory.map(VRAM, vramBacking);
        bridge = Drawbridge.builder(memory).options(settings.options()).open();
        recorder = bridge.recorder();
        recorder.program(bridge.program(VERTEX_SHADER, FRAGMENT_SHADER));
        recorder.colorTarget(0, Surface.of(VRAM, Format.R32_UINT, SIDE, SIDE));
        recorder.vertexLayout(VertexLayout.of(VertexFormat.UINT16_2));
        recorder.vertices(0, VRAM + TARGET_BYTES, VERTEX_BYTES);
    }

    /** Returns square textures that lie evenly spread over RAM. */
    static Surface[] textures(int count, int side) {
        Surface[] textures = new Surface[count];
        for (int texture = 0; texture < count; texture++) {
            textures[texture] = Surface.of((long) texture * (RAM_BYTES / count), Format.R32_UINT, side, side);
        }
        return textures;
    }

    /** Draws with each texture in turn, and returns the frame's ticket. */
    long drawFrame(Surface[] textures, int draws) {
        for (int draw = 0; draw < draws; draw++) {
            recorder.texture(0, textures[draw % textures.length], Sampler.NEAREST);
            recorder.draw(Primitive.TRIANGLES, 3 * draw, 3);
        }
        return recorder.endFrame();
    }

    void napUntil(long ticket) {
        while (!bridge.isComplete(ticket)) {
            LockSupport.parkNanos(NAP_NANOS);
        }
    }

    /** Throws unless the last frame shows what RAM holds. */
    void check(Surface[] textures, int draws) {
        memory.acquire(VRAM, TARGET_BYTES);
        for (int draw = 0; draw < draws; draw++) {
            int texel = ram.get((int) textures[draw % textures.length].address() / Integer.BYTES);
            if (vram[2 * draw % SIDE + 2 * draw / SIDE * 2 * SIDE] != texel) {
                throw new IllegalStateException("draw " + draw + " did not see the CPU's last store");
            }
        }
    }

    @Override
    public void close() {
        bridge.close();
    }
}
