package dev.drawbridge.captures;

import dev.drawbridge.Capture;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Replay;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import dev.drawbridge.memory.internal.ZeroPages;
import dev.drawbridge.oracle.Backends;
import dev.drawbridge.oracle.HoldBack;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryUtil;

/** 1 MiB of RAM on a device whose batches run only when somebody waits for them, so that a missing wait shows. */
final class Console implements AutoCloseable {
    static final long RAM = 0x8000_0000L;
    static final int RAM_BYTES = 1 << 20;
    static final Surface SCREEN = Surface.of(RAM + 0x8_0000, Format.R32_UINT, 16, 16);

    private final ZeroPages pages = new ZeroPages(RAM_BYTES, 0);
    final ByteBuffer ram =
            MemoryUtil.memByteBuffer(pages.backing().nativeAddress(), RAM_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    final GuestMemory memory = GuestMemory.create();
    final Drawbridge gpu;
    final Recorder recorder;

    Console() {
        this(WriteTracking.REPORTED, MappingKind.ORDERED, Options.DEFAULTS);
    }

    Console(WriteTracking tracking, MappingKind kind, Options options) {
        memory.map(RAM, Backing.of(ram, tracking), 0, RAM_BYTES, kind);
        gpu = open(memory, options);
        recorder = gpu.recorder();
    }

    static Drawbridge open(GuestMemory memory, Options options) {
        return Drawbridge.builder(memory)
                .backend(HoldBack.of(Backends.named("vulkan")))
                .options(options)
                .open();
    }

    /** Plays a whole capture on a device of its own, and returns the pictures that it shows. */
    static List<ByteBuffer> replay(Path file, Options options) throws IOException {
        List<ByteBuffer> pictures = new ArrayList<>();
        try (Drawbridge gpu = open(GuestMemory.create(), options);
                Replay replay = gpu.replay(file)) {
            replay.onShow(surface -> pictures.add(replay.read(surface)));
            playAll(replay);
        }
        return pictures;
    }

    static long playAll(Replay replay) throws IOException {
        long frames = 0;
        while (replay.playFrame()) {
            frames++;
        }
        return frames;
    }

    static Surface words(long address, int count) {
        return Surface.of(address, Format.R32_UINT, count, 1);
    }

    Capture capture(Path file) throws IOException {
        return gpu.capture(Files.newOutputStream(file));
    }

    /** Sets a program that covers the target with an expression of the texture {@code source} and its own {@code color}. */
    void usePaint(String expression) {
        recorder.program(gpu.program(
                "void main() { gl_Position = vec4((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1, 0.5, 1); }",
                "DB_TEXTURE(0, usampler2D, source); DB_COLOR(0, uvec4, color); void main() { color = uvec4(%s); }"
                        .formatted(expression)));
    }

    void paint() {
        recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
    }

    void store(long address, int word) {
        ram.putInt((int) (address - RAM), word);
    }

    void write(long address, int word) {
        store(address, word);
        memory.written(address, Integer.BYTES);
    }

    int load(long address) {
        return ram.getInt((int) (address - RAM));
    }

    int read(long address) {
        memory.acquire(address, Integer.BYTES);
        return load(address);
    }

    @Override
    public void close() {
        gpu.close();
        pages.close();
    }
}
