package dev.drawbridge.examples;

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
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Draws a textured triangle out of guest RAM, into guest RAM. */
public final class QuickStart {
    private QuickStart() {}

    /** Prints the picture as text, a letter for each colour. */
    public static void main(String[] args) {
        ByteBuffer ram = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
        GuestMemory memory = GuestMemory.create();
        memory.map(0x8000_0000L, Backing.of(ram));
        try (Drawbridge bridge = Drawbridge.open(memory)) {
            drawTriangle(ram, memory, bridge);
        }
        for (int pixel = 0; pixel < 64 * 32; pixel++) {
            int rgba = ram.getInt(0x2000 + 4 * pixel);
            System.out.print(".RGYBMCW".charAt((rgba & 1) | (rgba >> 7 & 2) | (rgba >> 14 & 4)));
            System.out.print(pixel % 64 == 63 ? "\n" : "");
        }
    }

    static void drawTriangle(ByteBuffer ram, GuestMemory memory, Drawbridge bridge) {
        // The guest's CPU stores three vertices (x, y, u, v) and a 2x2 texture, and the emulator reports the stores.
        ram.asFloatBuffer().put(0, new float[] {0, -1, 0.5f, 0, 1, 1, 1, 1, -1, 1, 0, 1});
        ram.asIntBuffer().put(0x1000 / 4, new int[] {0xFF0000FF, 0xFF00FF00, 0xFFFF0000, 0xFF00FFFF});
        memory.written(0x8000_0000L, 0x1010);

        Recorder gpu = bridge.recorder();
        gpu.program(bridge.program("""
                layout(location = 0) in vec4 vertex;
                layout(location = 0) out vec2 uv;
                void main() { gl_Position = vec4(vertex.xy, 0, 1); uv = vertex.zw; }
                """, """
                layout(location = 0) in vec2 uv;
                DB_TEXTURE(0, sampler2D, skin);
                DB_COLOR(0, vec4, color);
                void main() { color = texture(skin, uv); }
                """));

        // The guest's GPU commands name guest addresses, and so do these.
        Surface screen = Surface.of(0x8000_2000L, Format.RGBA8_UNORM, 64, 32);
        gpu.colorTarget(0, screen);
        gpu.texture(0, Surface.of(0x8000_1000L, Format.RGBA8_UNORM, 2, 2), Sampler.NEAREST);
        gpu.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_4));
        gpu.vertices(0, 0x8000_0000L, 16);
        gpu.draw(Primitive.TRIANGLES, 0, 3);

        // Before the guest's CPU reads the picture, the emulator acquires it.
        memory.acquire(screen.address(), screen.sizeBytes());
    }
}
