package dev.drawbridge.planner;

import dev.drawbridge.format.Limits;
import dev.drawbridge.planner.Touch.Way;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.Encoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Goes through one batch in order, runs its copies, and finds the barriers that it lacks. */
final class BatchChecker {
    private final Batch batch;
    private final Intents intents;
    private final Unordered unordered = new Unordered();

    private List<Op> ops = List.of();
    private int at;

    /** The guest's call that the op at hand carries out, or -1. */
    private int call;

    private Op.@Nullable BeginPass pass;
    private int passStart;
    private int lastAttachmentBarrier;

    BatchChecker(Batch batch, Intents intents) {
        this.batch = batch;
        this.intents = intents;
    }

    void check(List<Op> recorded) {
        ops = recorded;
        for (at = 0; at < ops.size(); at++) {
            call = -1;
            try {
                check(ops.get(at));
            } catch (Batch.Malformed malformed) {
                fault(malformed.getMessage());
            }
        }
        if (pass != null) {
            batch.fault("its last pass is not ended");
        }
    }

    private void check(Op op) {
        boolean belongsInPass = op instanceof Op.Draw
                || op instanceof Op.ClearAttachment
                || op instanceof Op.AttachmentBarrier
                || op instanceof Op.EndPass;
        if (belongsInPass != (pass != null)) {
            throw new Batch.Malformed(belongsInPass ? "it is outside a pass" : "it is inside a pass");
        }
        if (op instanceof Op.Barrier barrier) {
            unordered.order(barrier.earlierWork());
        } else if (op instanceof Op.Copy copy) {
            copy(copy);
        } else if (op instanceof Op.Fill fill) {
            fill(fill);
        } else if (op instanceof Op.Transfer transfer) {
            transfer(transfer.touches());
        } else if (op instanceof Op.Dispatch dispatch) {
            dispatch(dispatch);
        } else if (op instanceof Op.BeginPass begin) {
            beginPass(begin);
        } else if (op instanceof Op.Draw draw) {
            draw(draw);
        } else if (op instanceof Op.ClearAttachment clear) {
            Touch touch =
                    Touch.of(ShaderRun.attachment(pass, clear.slot()), Way.ATTACHMENT, clear.rect(), Touch.ALL_PLANES);
            batch.use(touch);
            note(List.of(touch), Encoder.DRAWS);
        } else if (op instanceof Op.AttachmentBarrier) {
            lastAttachmentBarrier = at;
        } else {
            endPass();
        }
    }

    private void copy(Op.Copy copy) {
        Touch read = Touch.of(copy.source(), Way.READ, copy.sourceOffset(), copy.bytes());
        Touch write = Touch.of(copy.destination(), Way.WRITE, copy.offset(), copy.bytes());
        if (read.place() == write.place() && read.overlaps(write)) {
            throw new Batch.Malformed(read + " overlaps its own " + write);
        }
        transfer(List.of(read, write));
        byte[] values = new byte[copy.bytes()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (byte) copy.source().read(copy.sourceOffset() + i);
        }
        batch.write(copy.destination(), copy.offset(), values);
    }

    private void fill(Op.Fill fill) {
        transfer(List.of(Touch.of(fill.buffer(), Way.WRITE, fill.offset(), fill.bytes())));
        byte[] values = new byte[fill.bytes()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (byte) (fill.pattern() >> (i % Integer.BYTES * Byte.SIZE));
        }
        batch.write(fill.buffer(), fill.offset(), values);
    }

    private void transfer(List<Touch> touches) {
        touches.forEach(batch::use);
        note(touches, Encoder.TRANSFERS);
    }

    /** The guest's compute shaders all have uniforms, and the library's have none. */
    private void dispatch(Op.Dispatch dispatch) {
        boolean guests = dispatch.bound().get(Bound.PIPELINE, 0).shaders.uniformMask != 0;
        Intent intent = guests ? begin(intents.dispatches.remove(dispatch.groups())) : new Intent(-1);
        ShaderRun run = new ShaderRun(batch, dispatch.bound(), intent);
        run.useBindings(1);
        note(run.touches, Encoder.DISPATCHES);
        if (guests) {
            checkInputs(intent);
        } else if (isRemap(dispatch.bound().get(Bound.PIPELINE, 0).shaders)) {
            remap(dispatch.bound());
        }
    }

    /** No other kernel has three buffers and four constants. */
    private static boolean isRemap(ShaderInterface shaders) {
        return shaders.storageMask == 0b111 && shaders.pushConstantBytes == 4 * Integer.BYTES;
    }

    /** Does what the kernel does that repacks vertices, so that the draw's digest shows which bytes it was given. */
    private void remap(Bound bound) {
        IntBuffer job = ByteBuffer.wrap(bound.get(Bound.CONSTANTS, 0))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer();
        Bound.Range guest = bound.get(Bound.STORAGE, 0);
        Bound.Range map = bound.get(Bound.STORAGE, 1);
        Bound.Range result = bound.get(Bound.STORAGE, 2);
        byte[] values = new byte[job.get(0) * Integer.BYTES];
        for (int i = 0; i < values.length; i++) {
            int source = map.buffer()
                    .mapped()
                    .duplicate()
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getInt((int) map.offset() + i % job.get(1) * Integer.BYTES);
            int from = i / job.get(1) * job.get(2) + source;
            values[i] = (byte)
                    (source < 0 ? ~source : from < job.get(3) ? guest.buffer().read(guest.offset() + from) : 0);
        }
        batch.write(result.buffer(), result.offset(), values);
    }

    /** A pass may load and store every pixel of its attachments. Its own draws can still sample those that it does not clear. */
    private void beginPass(Op.BeginPass begin) {
        pass = begin;
        passStart = at;
        begin.attachments().forEach((slot, image) -> {
            Touch load = Touch.of(image, Way.ATTACHMENT, begin.area(), Touch.ALL_PLANES);
            batch.use(load);
            checkOrdered(load);
            if ((begin.clearedMask() >> slot & 1) != 0) {
                unordered.add(new Unordered.Entry(load, Encoder.DRAWS, at));
            }
        });
    }

    private void endPass() {
        for (Fakes.Image image : pass.attachments().values()) {
            Touch store = Touch.of(image, Way.ATTACHMENT, pass.area(), Touch.ALL_PLANES);
            unordered.add(new Unordered.Entry(store, Encoder.DRAWS, at));
        }
        pass = null;
    }

    /** Takes a merged draw apart again, since a barrier may be missing between its parts. */
    private void draw(Op.Draw draw) {
        Fakes.Pipeline pipeline = draw.bound().get(Bound.PIPELINE, 0);
        // The guest's programs all have attributes, and a blit has none.
        int triangles = pipeline.fetches.isEmpty() ? 1 : ShaderRun.trianglesPerInstance(draw) * draw.instances();
        for (int done = 0; done < triangles; ) {
            Intent intent = begin(intents.draws.peek());
            int part = Math.min(triangles - done, intent.trianglesLeft);
            boolean ordered = pass.ordersOwnPixels() || Slots.has(pipeline.shaders.ownPixelMask, Limits.LEDGER_SLOT);
            if (pipeline.shaders.ownPixelsAreAttachments && !ordered && !intent.noOverlap && part > 1) {
                fault("no barrier between its own %d triangles, which read their own pixels".formatted(part));
            }
            ShaderRun run = new ShaderRun(batch, draw.bound(), intent);
            run.fetchVertices(draw, done, part);
            run.useBindings(part);
            run.useTargets(pass);
            checkSampledAttachments(run.touches);
            note(run.touches, Encoder.DRAWS);
            advance(intents.draws, part);
            done += part;
        }
    }

    /** Nothing orders a draw's texture reads with its own output. */
    private void checkSampledAttachments(List<Touch> touches) {
        pass.attachments().forEach((slot, image) -> {
            for (Touch touch : touches) {
                if (touch.place() != image || touch.way() == Way.ATTACHMENT || touch.way() == Way.OWN_PIXEL) {
                    continue;
                }
                if (touch.way() == Way.WRITE || (pass.sampledMask() >> slot & 1) == 0) {
                    fault(touch + " is of an attachment that the pass does not allow it for");
                } else if (touches.stream()
                        .anyMatch(other -> other.place() == image && other.way().writes() && other.overlaps(touch))) {
                    fault(touch + " is of pixels that the same draw covers");
                }
            }
        });
    }

    private Intent begin(@Nullable Intent intent) {
        if (intent == null) {
            throw new Batch.Malformed("the guest asked for no such thing");
        }
        call = intent.call;
        return intent;
    }

    private void advance(Queue<Intent> queue, int triangles) {
        Intent intent = queue.element();
        intent.trianglesLeft -= triangles;
        if (intent.trianglesLeft == 0) {
            checkInputs(queue.remove());
        }
    }

    private void checkInputs(Intent intent) {
        intent.expected.forEach((input, digest) -> {
            if (!digest.equals(intent.found.getOrDefault(input, 0L))) {
                fault("it finds other %s than guest memory held: they are stale, or were overwritten since"
                        .formatted(input));
            }
        });
    }

    /** All are checked before any is noted, since what one command does to itself is the guest's business. */
    private void note(List<Touch> touches, int work) {
        touches.forEach(this::checkOrdered);
        touches.forEach(touch -> unordered.add(new Unordered.Entry(touch, work, at)));
    }

    private void checkOrdered(Touch touch) {
        Unordered.Entry earlier = unordered.conflictWith(touch, entry -> passOrders(entry, touch));
        if (earlier != null) {
            fault("no barrier between its %s and the %s by %s".formatted(touch, earlier.touch(), name(earlier.op())));
        }
    }

    private boolean passOrders(Unordered.Entry earlier, Touch later) {
        Predicate<Way> atOwnPixel = way -> way != Way.READ && way != Way.WRITE;
        if (pass == null
                || earlier.op() < passStart
                || !atOwnPixel.test(earlier.touch().way())
                || !atOwnPixel.test(later.way())) {
            return false;
        }
        boolean alike = earlier.touch().way() == later.way() && later.way() != Way.LEDGER;
        return alike || pass.ordersOwnPixels() || earlier.op() < lastAttachmentBarrier;
    }

    private void fault(String what) {
        batch.fault("%s%s: %s".formatted(name(at), call < 0 ? "" : " of call " + call, what));
    }

    private String name(int index) {
        Op op = ops.get(index);
        return "op %d (%s)"
                .formatted(
                        index,
                        op instanceof Op.Transfer transfer
                                ? transfer.name()
                                : op.getClass().getSimpleName());
    }
}
