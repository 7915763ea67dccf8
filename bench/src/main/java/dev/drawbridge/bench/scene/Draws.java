package dev.drawbridge.bench.scene;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link DrawList} through Drawbridge; as a scene, its three shapes in turn. Vertices and textures lie in ordered guest
 * memory, the textures spread over all of it, and uniforms come from the caller.
 */
public final class Draws implements Scene {
    public static final int USUAL_RAM_BYTES = 16 << 20;

    private static final int MAPPING_BYTES = 16 << 20;
    private static final int PAGE_BYTES = 4096;
    private static final List<Shape> SHAPES = List.of(Shape.values());
    private static final VertexLayout LAYOUT = VertexLayout.of(VertexFormat.FLOAT32_2, VertexFormat.UNORM8_4);

    private final DrawList list;
    private final Recorder recorder;
    private final Screen screen;
    private final Program[] programs = new Program[DrawList.PROGRAMS];
    private final Surface[] textures;
    private final ByteBuffer uniforms = DrawList.newUniforms();

    /** Maps all of the RAM, a multiple of 16 MiB, in pieces of that size. */
    public Draws(GuestMemory memory, Drawbridge bridge, DrawList list, Ram ram, @Nullable Runnable timedEnd) {
        this.list = list;
        recorder = bridge.recorder();
        screen = new Screen(memory, bridge, DrawList.SIDE, DrawList.SIDE, timedEnd);
        Arrays.setAll(programs, index -> bridge.program(DrawList.vertexShader(), DrawList.fragmentShader(index)));

        long ramBytes = ram.backing().sizeBytes();
        long firstTexture = ((long) list.verticesBytes() + PAGE_BYTES) & -PAGE_BYTES;
        long spacing = (ramBytes - firstTexture) / list.textures() & -PAGE_BYTES;
        ram.store(0, list.vertices());
        textures = new Surface[list.textures()];
        for (int index = 0; index < textures.length; index++) {
            long address = firstTexture + index * spacing;
            ram.store(address, DrawList.texels(index));
            textures[index] = Surface.of(address, Format.RGBA8_UNORM, DrawList.TEXTURE_SIDE, DrawList.TEXTURE_SIDE);
        }
        for (long address = 0; address < ramBytes; address += MAPPING_BYTES) {
            memory.map(address, ram.backing(), address, MAPPING_BYTES, MappingKind.ORDERED);
        }
    }

    @Override
    public void recordFrame(int frame) {
        recordFrame(SHAPES.get(frame % SHAPES.size()), frame);
    }

    public void recordFrame(Shape shape, int frame) {
        recorder.colorTarget(0, screen.surface());
        recorder.clearColor(0, 0, 0, 0, 0);
        recorder.program(programs[DrawList.program(shape, 0)]);
        recorder.vertexLayout(LAYOUT);
        recorder.vertices(0, 0, DrawList.VERTEX_BYTES);
        recorder.texture(0, textures[0], Sampler.NEAREST);
        switch (shape) {
            case SAME_STATE -> sameState();
            case NEW_UNIFORMS -> newUniforms(frame);
            case NEW_TEXTURES -> newTextures(frame);
        }
        screen.endFrame();
    }

    @Override
    public Picture picture() {
        return screen.picture();
    }

    private void sameState() {
        for (int draw = 0; draw < list.draws(); draw++) {
            recorder.draw(Primitive.TRIANGLES, 3 * draw, 3);
        }
    }

    private void newUniforms(int frame) {
        for (int draw = 0, triangle = 0; draw < list.draws(); draw++) {
            drawWithOwnData(frame, draw, triangle);
            triangle = list.nextTriangle(triangle);
        }
    }

    private void newTextures(int frame) {
        for (int draw = 0, triangle = 0, texture = 0; draw < list.draws(); draw++) {
            recorder.program(programs[DrawList.program(Shape.NEW_TEXTURES, draw)]);
            recorder.texture(0, textures[texture], Sampler.NEAREST);
            drawWithOwnData(frame, draw, triangle);
            triangle = list.nextTriangle(triangle);
            texture = list.nextTexture(texture);
        }
    }

    private void drawWithOwnData(int frame, int draw, int triangle) {
        recorder.uniforms(0, DrawList.setUniforms(uniforms, frame, draw));
        recorder.vertices(0, 3L * triangle * DrawList.VERTEX_BYTES, DrawList.VERTEX_BYTES);
        recorder.draw(Primitive.TRIANGLES, 0, 3);
    }
}
