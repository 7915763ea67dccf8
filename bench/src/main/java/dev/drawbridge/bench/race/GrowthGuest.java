package dev.drawbridge.bench.race;

import dev.drawbridge.Access;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.TextureSource;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;

/** The verbs that each {@link Workload} is written in. RAM is at address 0 and holds zeros, so no triangle covers a pixel. */
final class GrowthGuest {
    static final int PAGE = 4096;
    static final long RAM_BYTES = 64 << 20;

    /** RAM above this holds what all commands share. */
    static final long SHARED = RAM_BYTES - (1 << 20);

    /** Nothing is mapped from here on. */
    static final long FREE = 1L << 32;

    static final Surface TARGET = Surface.of(SHARED + (1 << 19), Format.RGBA8_UNORM, 256, 256);

    private static final String VERTEX = "layout(location = 0) in vec4 at; void main() { gl_Position = at; }";

    final GuestMemory memory;
    final Drawbridge bridge;
    final Recorder gpu;
    final int count;
    final ByteBuffer word = ByteBuffer.allocate(Integer.BYTES);

    private final Backing ram;
    private final MappingKind kind;
    private final Runnable startClock;

    GrowthGuest(GuestMemory memory, Drawbridge bridge, Backing ram, MappingKind kind, int count, Runnable startClock) {
        this.memory = memory;
        this.bridge = bridge;
        this.gpu = bridge.recorder();
        this.ram = ram;
        this.kind = kind;
        this.count = count;
        this.startClock = startClock;
        memory.map(0, ram, 0, RAM_BYTES, kind);
    }

    /** Leaves all so far out of the measurement. */
    GrowthGuest ready() {
        finish();
        startClock.run();
        return this;
    }

    GrowthGuest each(IntConsumer step) {
        for (int i = 0; i < count; i++) {
            step.accept(i);
        }
        return this;
    }

    void finish() {
        bridge.await(gpu.submit());
    }

    static long page(int index) {
        return FREE + (long) index * PAGE;
    }

    /** Shows a page of RAM a second time. */
    long alias(int index, int ramPage) {
        memory.map(page(index), ram, (long) ramPage * PAGE, PAGE, kind);
        return page(index);
    }

    long newBacking(int index) {
        memory.map(page(index), Backing.of(new byte[PAGE]), 0, PAGE, kind);
        return page(index);
    }

    /** A copy from bytes that only the GPU knows, since the host would do a small fill by itself. */
    void gpuWrite(long address) {
        gpu.copy(TARGET.address(), address, 8);
    }

    GrowthGuest writing() {
        gpu.colorTarget(0, TARGET);
        gpu.clearColor(0, 1, 0, 0, 1);
        gpuWrite(SHARED);
        return ready();
    }

    void writeAndBarrier(long address, long barrierBytes) {
        gpuWrite(address);
        gpu.hostReadBarrier(address, barrierBytes);
    }

    Program program(String color) {
        return bridge.program(
                VERTEX, "DB_TEXTURE(0, sampler2D, image); DB_COLOR(0, vec4, c); void main() { c = " + color + "; }");
    }

    GrowthGuest drawing() {
        return drawing("texture(image, vec2(0))");
    }

    GrowthGuest drawing(String color) {
        gpu.program(program(color));
        gpu.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_4));
        gpu.vertices(0, SHARED, 16);
        gpu.colorTarget(0, TARGET);
        sample(tiny(SHARED + PAGE));
        return ready();
    }

    GrowthGuest dispatching() {
        gpu.program(bridge.computeProgram(
                "layout(local_size_x = 1) in; DB_STORAGE(0) Words { uint first; }; void main() { first++; }"));
        dispatch(SHARED, 4);
        return ready();
    }

    void dispatch(long address, long bytes) {
        gpu.storage(0, address, bytes, Access.READ_WRITE);
        gpu.dispatch(1, 1, 1);
    }

    static Surface tiny(long address) {
        return Surface.of(address, Format.RGBA8_UNORM, 4, 4);
    }

    void draw() {
        gpu.draw(Primitive.TRIANGLES, 0, 3);
    }

    void drawTo(Surface target) {
        gpu.colorTarget(0, target);
        draw();
    }

    void drawFrom(long vertices) {
        gpu.vertices(0, vertices, 16);
        draw();
    }

    void sample(TextureSource source) {
        gpu.texture(0, source, Sampler.NEAREST);
        draw();
    }
}
