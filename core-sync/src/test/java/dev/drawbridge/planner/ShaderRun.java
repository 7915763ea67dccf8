package dev.drawbridge.planner;

import dev.drawbridge.Rect;
import dev.drawbridge.format.Limits;
import dev.drawbridge.planner.Intent.Input;
import dev.drawbridge.planner.Touch.Way;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.device.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/** Works out what the shaders of a dispatch, or of some triangles of a draw, touch, and adds what they find to the intent. */
final class ShaderRun {
    private static final int CONSTANTS = 1 << ShaderInterface.CONSTANTS_SLOT;

    final List<Touch> touches = new ArrayList<>();

    private final Batch batch;
    private final Bound bound;
    private final Fakes.Pipeline pipeline;
    private final ShaderInterface shaders;
    private final Intent intent;

    ShaderRun(Batch batch, Bound bound, Intent intent) {
        this.batch = batch;
        this.bound = bound;
        this.intent = intent;
        pipeline = bound.get(Bound.PIPELINE, 0);
        shaders = pipeline.shaders;
        batch.use(pipeline);
    }

    static void forEachSlot(int mask, IntConsumer action) {
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            action.accept(Integer.numberOfTrailingZeros(rest));
        }
    }

    void useBindings(int triangles) {
        forEachSlot(shaders.uniformMask & CONSTANTS, slot -> {
            Bound.Range range = bound.get(Bound.UNIFORMS, slot);
            add(Touch.of(range.buffer(), Way.READ, range.offset(), range.bytes()));
        });
        forEachSlot(shaders.uniformMask & ~CONSTANTS, slot -> {
            Bound.Range range = bound.get(Bound.UNIFORMS, slot);
            int sizeBytes = (int) Math.min(range.bytes(), shaders.uniformBytes[slot]);
            add(Touch.of(range.buffer(), Way.READ, range.offset(), sizeBytes));
            intent.find(Input.CONSTANTS, triangles * digest(0, range.buffer(), range.offset(), sizeBytes));
        });
        if (shaders.pushConstantBytes != 0) {
            byte[] constants = bound.get(Bound.CONSTANTS, 0);
            int sizeBytes = Math.min(constants.length, shaders.pushConstantBytes);
            intent.find(Input.CONSTANTS, triangles * Intent.digest(0, sizeBytes, i -> constants[i]));
        }
        forEachSlot(shaders.storageMask, slot -> {
            Bound.Range range = bound.get(Bound.STORAGE, slot);
            Way way = wayOf(shaders.storageWriteMask, slot);
            add(Touch.of(range.buffer(), way, range.offset(), range.bytes()));
            if (way == Way.READ) {
                int sizeBytes = (int) Math.min(range.bytes(), intent.storageBytes);
                intent.find(Input.STORAGE, triangles * digest(0, range.buffer(), range.offset(), sizeBytes));
            }
        });
        forEachSlot(shaders.textureMask, slot -> {
            Fakes.Image image = bound.get(Bound.TEXTURE, slot);
            add(
                    intent.sampled == null
                            ? Touch.whole(image, Way.READ, Touch.ALL_PLANES)
                            : Touch.of(image, Way.READ, intent.sampled, Touch.ALL_PLANES));
        });
        forEachSlot(
                shaders.imageMask,
                slot -> add(Touch.whole(
                        bound.get(Bound.IMAGE, slot), wayOf(shaders.imageWriteMask, slot), Touch.ALL_PLANES)));
    }

    void useTargets(Op.BeginPass pass) {
        Rect covered = intent.covered == null ? bound.get(Bound.SCISSOR, 0) : intent.covered;
        forEachSlot(shaders.ownPixelMask, slot -> {
            if (!shaders.ownPixelsAreAttachments) {
                add(Touch.of(bound.get(Bound.OWN_PIXELS, slot), Way.READ, covered, Touch.ALL_PLANES));
            } else if ((pass.ownPixelMask() >> slot & 1) == 0) {
                throw new Batch.Malformed("the pass does not let the own pixel of target %d be read".formatted(slot));
            } else if (slot == Limits.LEDGER_SLOT) {
                add(Touch.of(bound.get(Bound.OWN_PIXELS, slot), Way.LEDGER, covered, Touch.ALL_PLANES));
            } else {
                add(Touch.of(attachment(pass, slot), Way.OWN_PIXEL, covered, Touch.ALL_PLANES));
            }
        });
        forEachSlot(
                intent.targetMask,
                slot -> add(Touch.of(attachment(pass, slot), Way.ATTACHMENT, covered, Touch.ALL_PLANES)));
    }

    static Fakes.Image attachment(Op.BeginPass pass, int slot) {
        Fakes.Image image = pass.attachments().get(slot);
        if (image == null) {
            throw new Batch.Malformed("target %d is used, but not attached".formatted(slot));
        }
        return image;
    }

    static int trianglesPerInstance(Op.Draw draw) {
        return draw.bound().get(Bound.PIPELINE, 0).drawsStrips ? draw.count() - 2 : draw.count() / 3;
    }

    /** Triangles are numbered through all instances. */
    void fetchVertices(Op.Draw draw, int firstTriangle, int triangles) {
        int perInstance = trianglesPerInstance(draw);
        long[] positions = new long[3 * triangles];
        long[] instances = new long[positions.length];
        for (int corner = 0; corner < positions.length; corner++) {
            int triangle = firstTriangle + corner / 3;
            positions[corner] = draw.first() + (pipeline.drawsStrips ? 1L : 3L) * (triangle % perInstance) + corner % 3;
            instances[corner] = (long) draw.firstInstance() + triangle / perInstance;
        }
        long[] vertices = draw.indexed() ? readIndices(positions, draw.baseVertex()) : positions;
        for (Fakes.Fetch fetch : pipeline.fetches) {
            Bound.Range stream = bound.get(Bound.VERTICES, fetch.stream());
            long[] offsets = LongStream.of(fetch.perInstance() ? instances : vertices)
                    .map(element -> stream.offset() + element * fetch.strideBytes() + fetch.offsetBytes())
                    .toArray();
            read(stream, offsets, fetch.sizeBytes());
            for (long offset : offsets) {
                intent.find(Input.VERTICES, digest(fetch.location(), stream.buffer(), offset, fetch.sizeBytes()));
            }
        }
    }

    private long[] readIndices(long[] positions, int baseVertex) {
        Bound.Range indices = bound.get(Bound.INDICES, 0);
        int sizeBytes = bound.get(Bound.INDEX_BYTES, 0);
        long[] offsets = LongStream.of(positions)
                .map(position -> indices.offset() + position * sizeBytes)
                .toArray();
        read(indices, offsets, sizeBytes);
        return LongStream.of(offsets)
                .map(offset -> {
                    long index = 0;
                    for (int i = 0; i < sizeBytes; i++) {
                        index |= (long) indices.buffer().read(offset + i) << (Byte.SIZE * i);
                    }
                    return index + baseVertex;
                })
                .toArray();
    }

    /** Adds reads of exactly these elements, joined where they meet. */
    private void read(Bound.Range range, long[] offsets, int sizeBytes) {
        long[] sorted = LongStream.of(offsets).sorted().toArray();
        if (range.bytes() != Encoder.UNBOUNDED
                && sorted[sorted.length - 1] + sizeBytes > range.offset() + range.bytes()) {
            throw new Batch.Malformed("a vertex lies beyond its stream's " + range);
        }
        for (int first = 0, last = 0; first < sorted.length; first = ++last) {
            while (last + 1 < sorted.length && sorted[last + 1] <= sorted[last] + sizeBytes) {
                last++;
            }
            add(Touch.of(range.buffer(), Way.READ, sorted[first], sorted[last] + sizeBytes - sorted[first]));
        }
    }

    private void add(Touch touch) {
        batch.use(touch);
        touches.add(touch);
    }

    private static Way wayOf(int writeMask, int slot) {
        return (writeMask >> slot & 1) == 0 ? Way.READ : Way.WRITE;
    }

    private static long digest(int salt, Fakes.Buffer buffer, long offset, int sizeBytes) {
        return Intent.digest(salt, sizeBytes, i -> buffer.read(offset + i));
    }
}
