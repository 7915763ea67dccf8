package dev.drawbridge.oracle;

import dev.drawbridge.Access;
import dev.drawbridge.Cull;
import dev.drawbridge.IndexType;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Winding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sets recorder state as a lazy emulator does: only what changed, and hardly anything is unbound. So the library must notice
 * new bytes and mappings under an old binding, and must ignore what a program does not use. Null leaves a slot alone.
 */
final class BoundState {
    private record Slot(String kind, int number) {}

    private final Recorder recorder;
    private final Function<Object, Program> programs;
    private final Map<Slot, Object> bound = new HashMap<>();

    BoundState(Recorder recorder, Function<Object, Program> programs) {
        this.recorder = recorder;
        this.programs = programs;
        reset();
    }

    void reset() {
        recorder.resetState();
        bound.clear();
        bound.put(new Slot("scissor", 0), Box.EVERYTHING);
    }

    void style(DrawStyle style) {
        set("program", 0, style, () -> {
            recorder.program(programs.apply(style));
            recorder.vertexLayout(style.layout());
            recorder.depthStencil(style.depthStencil());
            recorder.cull(style.has(DrawStyle.Feature.CULLS_BACK) ? Cull.BACK : Cull.NONE, Winding.COUNTER_CLOCKWISE);
            style.targets().forEach(target -> recorder.blend(target.slot(), target.blend()));
        });
    }

    void style(ComputeStyle style) {
        set("program", 0, style, () -> recorder.program(programs.apply(style)));
    }

    void vertices(int stream, Source source, int strideBytes) {
        set("vertices", stream, List.of(source, strideBytes), () -> {
            if (source.inline() != null) {
                source.inline().lend(data -> recorder.vertices(stream, data, strideBytes));
            } else if (source.sizeBytes() == Source.UNBOUNDED) {
                recorder.vertices(stream, source.address(), strideBytes);
            } else {
                recorder.vertices(stream, source.address(), strideBytes, source.sizeBytes());
            }
        });
    }

    void indices(IndexType type, Source source, boolean restart) {
        set("restart", 0, restart, () -> recorder.primitiveRestart(restart));
        set("indices", 0, List.of(type, source), () -> {
            if (source.inline() != null) {
                source.inline().lend(data -> recorder.indices(type, data));
            } else {
                recorder.indices(type, source.address());
            }
        });
    }

    void uniforms(int slot, @Nullable Source source) {
        set("uniforms", slot, source, () -> {
            if (source.inline() != null) {
                source.inline().lend(data -> recorder.uniforms(slot, data));
            } else {
                recorder.uniforms(slot, source.address(), source.sizeBytes());
            }
        });
    }

    void pushConstants(List<Integer> words) {
        set("constants", 0, words, () -> {
            ByteBuffer bytes = ByteBuffer.allocate(4 * words.size()).order(ByteOrder.LITTLE_ENDIAN);
            words.forEach(bytes::putInt);
            new Data(bytes.array()).lend(recorder::pushConstants);
        });
    }

    void storage(int slot, @Nullable Extent extent, Access access) {
        if (extent != null) {
            set(
                    "storage",
                    slot,
                    List.of(extent, access),
                    () -> recorder.storage(slot, extent.address(), extent.sizeBytes(), access));
        }
    }

    void region(int slot, Extent extent) {
        set("storage", slot, extent, () -> recorder.region(slot, extent.address(), extent.sizeBytes()));
    }

    void texture(int slot, @Nullable Surface surface) {
        set("texture", slot, surface, () -> recorder.texture(slot, surface, Sampler.NEAREST));
    }

    void colorTarget(int slot, Surface surface) {
        set("color", slot, surface, () -> recorder.colorTarget(slot, surface));
    }

    void depthTarget(Surface surface) {
        set("depth", 0, surface, () -> recorder.depthTarget(surface));
    }

    /** Every bound target confines a draw, used or not, so one left over from earlier must go if it is too small. */
    void unbindTargetsSmallerThan(Box area) {
        for (Slot slot : List.of(new Slot("color", 0), new Slot("color", 1), new Slot("depth", 0))) {
            if (bound.get(slot) instanceof Surface left
                    && !Box.of(left).intersect(area).equals(area)) {
                bound.remove(slot);
                if (left.format().hasDepth()) {
                    recorder.depthTarget(null);
                } else {
                    recorder.colorTarget(slot.number, null);
                }
            }
        }
    }

    void stencilReference(int reference) {
        set("stencil", 0, reference, () -> recorder.stencilReference(reference, reference));
    }

    void scissor(Box box) {
        set("scissor", 0, box, () -> recorder.scissor(box.left(), box.top(), box.width(), box.height()));
    }

    void viewport(int x, int y, int width, int height) {
        set("viewport", 0, List.of(x, y, width, height), () -> recorder.viewport(x, y, width, height, 0, 1));
    }

    private void set(String kind, int number, @Nullable Object value, Runnable call) {
        Slot slot = new Slot(kind, number);
        if (value != null && !value.equals(bound.get(slot))) {
            call.run();
            bound.put(slot, value);
        }
    }
}
