package dev.drawbridge.planner;

import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import dev.drawbridge.format.Limits;
import dev.drawbridge.planner.Intent.Input;
import dev.drawbridge.planner.Ram.Range;
import dev.drawbridge.planner.Shader.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out, from the guest's side, the intent of a draw or dispatch and the bytes that it uses. */
final class Command {
    record Geometry(Primitive primitive, boolean indexed, int first, int count, int baseVertex, int instances) {
        static Geometry triangles(int first, int count) {
            return new Geometry(Primitive.TRIANGLES, false, first, count, 0, 1);
        }

        /** Returns, for each corner of each triangle, its position among the vertices or indices. */
        int[] corners() {
            return switch (primitive) {
                case TRIANGLES -> cornersOf(count / 3, i -> IntStream.of(3 * i, 3 * i + 1, 3 * i + 2));
                case TRIANGLE_STRIP -> cornersOf(count - 2, i -> IntStream.of(i, i + 1, i + 2));
                case TRIANGLE_FAN -> cornersOf(count - 2, i -> IntStream.of(0, i + 1, i + 2));
                case QUADS ->
                    cornersOf(count / 4, i -> IntStream.of(0, 1, 2, 0, 2, 3).map(corner -> 4 * i + corner));
                default -> throw new IllegalArgumentException(primitive + " is not generated");
            };
        }

        private int[] cornersOf(int primitives, IntFunction<IntStream> corners) {
            return IntStream.range(0, primitives)
                    .flatMap(corners)
                    .map(corner -> first + corner)
                    .toArray();
        }
    }

    final Intent intent;

    /** The buffers that it reads. */
    final List<Range> reads = new ArrayList<>();

    final List<Range> writes = new ArrayList<>();

    private final Ram ram;
    private final State state;
    private final Set<Input> unknown = EnumSet.noneOf(Input.class);

    /** A dispatch has no geometry. */
    Command(Ram ram, State state, int call, @Nullable Geometry geometry) {
        this.ram = ram;
        this.state = state;
        intent = new Intent(call);
        if (geometry != null) {
            fetchVertices(geometry);
            useTargets();
        }
        useBindings();
        intent.expected.keySet().removeAll(unknown);
    }

    static Range rangeOf(Surface surface) {
        return new Range(surface.address(), (int) surface.sizeBytes());
    }

    /** The contract leaves open a command that writes bytes which it also uses otherwise, unless as a texture. */
    boolean isDefined() {
        for (int i = 0; i < writes.size(); i++) {
            Range written = writes.get(i);
            if (reads.stream().anyMatch(read -> ram.overlap(read, written))
                    || writes.stream().limit(i).anyMatch(other -> ram.overlap(other, written))) {
                return false;
            }
        }
        return true;
    }

    private void fetchVertices(Geometry geometry) {
        int[] corners = geometry.corners();
        int[] vertices = geometry.indexed
                ? IntStream.of(corners)
                        .map(at -> index(at) + geometry.baseVertex)
                        .toArray()
                : corners;
        intent.trianglesLeft = corners.length / 3 * geometry.instances;
        for (int stream = 0; stream < (state.shader.has(Use.SECOND_STREAM) ? 2 : 1); stream++) {
            State.Stream bound = state.streams[stream];
            int sizeBytes = stream == 0 ? 8 : 4;
            boolean perInstance = stream == 1 && state.secondStreamPerInstance;
            for (int instance = 0; instance < geometry.instances; instance++) {
                for (int vertex : vertices) {
                    int offset = (perInstance ? instance : vertex) * bound.strideBytes() + state.attributeOffsetBytes;
                    expect(Input.VERTICES, stream, read(bound.source(), offset, sizeBytes), 1);
                }
            }
        }
    }

    /** Indices are small, and nothing unknown is ever written over them. */
    private int index(int position) {
        return read(state.indices, position * state.indexType.sizeBytes(), state.indexType.sizeBytes())[0];
    }

    private void useTargets() {
        useTarget(0, state.colors[0]);
        if (state.shader.has(Use.SECOND_TARGET)) {
            useTarget(1, state.colors[1]);
        }
        if (state.testsDepth) {
            useTarget(Limits.DEPTH_SLOT, state.depth);
        }
    }

    private void useTarget(int slot, Surface surface) {
        intent.targetMask |= 1 << slot;
        writes.add(rangeOf(surface));
    }

    private void useBindings() {
        Shader shader = state.shader;
        int triangles = intent.trianglesLeft;
        if (shader.has(Use.CONSTANTS)) {
            expect(Input.CONSTANTS, 0, state.constants, triangles);
        }
        for (int slot = 0; slot < state.uniforms.length; slot++) {
            if (shader.has(slot == 0 ? Use.UNIFORMS : Use.LARGE_UNIFORMS)) {
                expect(Input.CONSTANTS, 0, read(state.uniforms[slot], 0, Shader.UNIFORM_BYTES.get(slot)), triangles);
            }
        }
        if (shader.has(Use.READS_STORAGE)) {
            intent.storageBytes = state.storage[0].sizeBytes();
            expect(Input.STORAGE, 0, read(Source.at(state.storage[0].address()), 0, intent.storageBytes), triangles);
        }
        if (shader.has(Use.READS_IMAGE)) {
            reads.add(rangeOf(state.images[0]));
        }
        if (shader.has(Use.WRITES_STORAGE)) {
            writes.add(state.storage[1]);
        }
        if (shader.has(Use.WRITES_IMAGE)) {
            writes.add(rangeOf(state.images[1]));
        }
    }

    private byte @Nullable [] read(Source source, int offset, int sizeBytes) {
        if (source.inline() != null) {
            return Arrays.copyOfRange(source.inline().array(), offset, offset + sizeBytes);
        }
        Range range = new Range(source.address() + offset, sizeBytes);
        reads.add(range);
        return ram.read(range);
    }

    private void expect(Input input, int salt, byte @Nullable [] bytes, int times) {
        if (bytes == null) {
            unknown.add(input);
        } else {
            intent.expected.merge(input, times * Intent.digest(salt, bytes.length, i -> bytes[i]), Long::sum);
        }
    }
}
