package dev.drawbridge.oracle;

import dev.drawbridge.Access;
import dev.drawbridge.Cull;
import dev.drawbridge.IndexType;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.TextureSource;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sets recorder state as a lazy emulator does: only what changed, and hardly anything is unbound. So the library must notice
 * new bytes and mappings under an old binding, and must ignore what a program does not use. Null leaves a slot alone.
 */
final class BoundState {
    private record Slot(String kind, int number) {}

    private final Recorder recorder;
    private final Programs programs;
    private final Map<Slot, Object> bound = new HashMap<>();

    /** The slots that are set when they are next used, even to what they hold. */
    private final Set<Slot> forgotten = new HashSet<>();

    BoundState(Recorder recorder, Programs programs) {
        this.recorder = recorder;
        this.programs = programs;
        reset();
    }

    void reset() {
        recorder.resetState();
        bound.clear();
        bound.put(new Slot("scissor", 0), Box.EVERYTHING);
    }

    void forget() {
        forgotten.addAll(bound.keySet());
    }

    void style(DrawStyle style) {
        program(programs.of(style));
        VertexLayout layout = style.layout();
        set("layout", 0, layout, () -> recorder.vertexLayout(layout));
        set("tests", 0, style.depthStencil(), () -> recorder.depthStencil(style.depthStencil()));
        int bits = style.alphaStencil().bits();
        set("alpha stencil", 0, bits, () -> recorder.stencilInAlpha(bits));
        Cull cull = style.has(DrawStyle.Feature.CULLS_BACK) ? Cull.BACK : Cull.NONE;
        set("cull", 0, cull, () -> recorder.cull(cull, Winding.COUNTER_CLOCKWISE));
        boolean last = style.has(DrawStyle.Feature.LAST_PROVOKES);
        set("provoking", 0, last, () -> recorder.lastProvokingVertex(last));
        set("logic", 0, style.logicOp(), () -> recorder.logicOp(style.logicOp()));
        for (DrawStyle.Target target : style.targets()) {
            set("blend", target.slot(), target.blend(), () -> recorder.blend(target.slot(), target.blend()));
        }
    }

    void style(ComputeStyle style) {
        program(programs.of(style));
    }

    private void program(Program program) {
        set("program", 0, program, () -> recorder.program(program));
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
                recorder.indices(type, source.address(), source.swap());
            }
        });
    }

    void uniforms(int slot, @Nullable Source source) {
        set("uniforms", slot, source, () -> {
            if (source.inline() != null) {
                source.inline().lend(data -> recorder.uniforms(slot, data));
            } else {
                recorder.uniforms(slot, source.address(), source.sizeBytes(), source.swap());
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

    void texture(int slot, @Nullable TextureSource source) {
        set("texture", slot, source, () -> recorder.texture(slot, source, BoundTexture.samplerOf(source)));
    }

    void image(int slot, @Nullable Surface surface, Access access) {
        if (surface != null) {
            set("image", slot, List.of(surface, access), () -> recorder.storageImage(slot, surface, access));
        }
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
        if (value != null && (forgotten.contains(slot) || !value.equals(bound.get(slot)))) {
            call.run();
            forgotten.remove(slot);
            bound.put(slot, value);
        }
    }
}
