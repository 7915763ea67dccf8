package dev.drawbridge.metal.internal;

import dev.drawbridge.Access;
import dev.drawbridge.Backend;
import dev.drawbridge.Counter;
import dev.drawbridge.DeviceException;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The trial draw: triangles on top of each other, each hashing the pixel under it with a word from every kind of resource.
 * The pixel comes out right only if the reads are ordered and every index is the one that MoltenVK binds.
 *
 * <p>There are two resources of each kind, in slots with gaps, after a uniform block that only the vertex shader uses.
 */
final class HandOffProof {
    private static final int TRIANGLES = 3;

    private static final String VERTEX = """
            DB_UNIFORMS(0) Base { uint base; };
            layout(location = 0) flat out uint triangle;
            void main() {
                int corner = gl_VertexIndex % 3;
                gl_Position = vec4(corner == 1 ? 4 : -2, corner == 2 ? 6 : -2, 0, 1);
                triangle = base + gl_VertexIndex / 3;
            }
            """;
    private static final String FRAGMENT = """
            DB_PUSH_CONSTANTS Constants { uint pushed; };
            DB_UNIFORMS(2) FirstUniforms { uint firstUniform; };
            DB_UNIFORMS(5) SecondUniforms { uint secondUniform; };
            readonly DB_STORAGE(1) FirstStorage { uint firstStored; };
            readonly DB_STORAGE(6) SecondStorage { uint secondStored; };
            DB_TEXTURE(3, usampler2D, repeated);
            DB_TEXTURE(9, usampler2D, clamped);
            DB_COLOR(4, uvec4, pixel);
            layout(location = 0) flat in uint triangle;
            uint stir(uint hash, uint word) { return hash * 31 + word; }
            void main() {
                uint hash = stir(dbOwnPixel(pixel).x, triangle);
                hash = stir(stir(stir(hash, pushed), firstUniform), secondUniform);
                hash = stir(stir(hash, firstStored), secondStored);
                hash = stir(stir(hash, texture(repeated, vec2(1.25, 0.5)).x), texture(clamped, vec2(1.25, 0.5)).x);
                pixel = uvec4(hash);
            }
            """;

    // Where each word lies in guest memory, which starts at address 0. The textures are two texels wide.
    private static final int BASE = 0;
    private static final int PUSHED = 64;
    private static final int FIRST_UNIFORM = 128;
    private static final int SECOND_UNIFORM = 192;
    private static final int FIRST_STORED = 256;
    private static final int SECOND_STORED = 320;
    private static final int REPEATED = 384;
    private static final int CLAMPED = 448;
    private static final int PIXEL = 512;
    private static final int RAM_BYTES = 4096;

    private HandOffProof() {}

    /** Draws on a device of its own, and returns what went wrong, or null. */
    static @Nullable String failureOf(Backend backend, Options options) {
        int[] ram = new int[RAM_BYTES / Integer.BYTES];
        Arrays.setAll(ram, index -> wordAt(index * Integer.BYTES));
        GuestMemory memory = GuestMemory.create();
        memory.map(0, Backing.of(ram));
        try (Drawbridge bridge =
                Drawbridge.builder(memory).backend(backend).options(options).open()) {
            draw(bridge);
            memory.acquire(PIXEL, Integer.BYTES);
            if (bridge.totals().get(Counter.TILE_READS) == 0) {
                return "the trial draw did not read the tile";
            }
        } catch (DeviceException | ShaderException refusal) {
            return "the trial draw failed: " + refusal.getMessage();
        }
        int pixel = ram[PIXEL / Integer.BYTES];
        return pixel == expectedPixel()
                ? null
                : "the trial draw gave 0x%08x, not 0x%08x".formatted(pixel, expectedPixel());
    }

    private static void draw(Drawbridge bridge) {
        Recorder gpu = bridge.recorder();
        gpu.program(bridge.program(VERTEX, FRAGMENT));
        gpu.pushConstants(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, wordAt(PUSHED)));
        gpu.uniforms(0, BASE, Integer.BYTES);
        gpu.uniforms(2, FIRST_UNIFORM, Integer.BYTES);
        gpu.uniforms(5, SECOND_UNIFORM, Integer.BYTES);
        gpu.storage(1, FIRST_STORED, Integer.BYTES, Access.READ);
        gpu.storage(6, SECOND_STORED, Integer.BYTES, Access.READ);
        Sampler repeat = Sampler.NEAREST.withWrap(Sampler.Wrap.REPEAT, Sampler.Wrap.REPEAT);
        gpu.texture(3, Surface.of(REPEATED, Format.R32_UINT, 2, 1), repeat);
        gpu.texture(9, Surface.of(CLAMPED, Format.R32_UINT, 2, 1), Sampler.NEAREST);
        gpu.colorTarget(4, Surface.of(PIXEL, Format.R32_UINT, 1, 1));
        gpu.draw(Primitive.TRIANGLES, 0, 3 * TRIANGLES);
        bridge.await(gpu.submit());
    }

    private static int expectedPixel() {
        // Beyond its right edge one texture shows its first texel, and the other its last.
        int[] read = {
            PUSHED, FIRST_UNIFORM, SECOND_UNIFORM, FIRST_STORED, SECOND_STORED, REPEATED, CLAMPED + Integer.BYTES
        };
        int hash = wordAt(PIXEL);
        for (int triangle = 0; triangle < TRIANGLES; triangle++) {
            hash = hash * 31 + wordAt(BASE) + triangle;
            for (int address : read) {
                hash = hash * 31 + wordAt(address);
            }
        }
        return hash;
    }

    /** No two words are alike, and none is zero. */
    private static int wordAt(int address) {
        return (address + 1) * 0x9E3779B1;
    }
}
