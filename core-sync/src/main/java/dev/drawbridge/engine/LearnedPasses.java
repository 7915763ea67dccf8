package dev.drawbridge.engine;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Surface;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.PassNote;
import dev.drawbridge.shader.GpuProgram;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * In eager mode, remembers the passes that own-pixel draws opened.
 *
 * <p>A draw's pipeline is then built as it is recorded, and one that reads the tile is built for its whole pass, which
 * later draws widen. A draw that opens a pass therefore reads the tile only in a shape that it has opened before.
 */
final class LearnedPasses {
    static final int ENTRIES = 64;
    static final int MAX_REFUSALS = 3;

    /** One program on one set of targets. */
    static final class Entry {
        final PassNote pass = new PassNote();
        private final GpuProgram program;
        private final Image[] targets;
        private final int targetMask;

        /** What was bound in each slot, used or not, when the pass was noted. */
        private final @Nullable Surface[] bound = new Surface[Limits.TARGET_SLOTS];

        private int refusals;

        private Entry(GpuProgram program, DrawCall call) {
            this.program = program;
            targets = call.targets.clone();
            targetMask = call.targetMask;
        }

        private boolean isFor(GpuProgram other, DrawCall call) {
            boolean same = program == other && targetMask == call.targetMask;
            for (int rest = targetMask; same && rest != 0; rest = Slots.rest(rest)) {
                same = targets[Slots.first(rest)] == call.targets[Slots.first(rest)];
            }
            return same;
        }
    }

    private final boolean learns;
    private final Tally tally;

    /** The most recently used is last. */
    private final ObjectArrayList<Entry> entries = new ObjectArrayList<>(ENTRIES);

    LearnedPasses(Options options, Tally tally) {
        this.learns = options.get(Option.LEARNED_PASSES);
        this.tally = tally;
    }

    /**
     * Decides for an own-pixel draw that opens its pass. It tells the call in which shape to open the pass and returns
     * true; or it may tell it where to note the pass, and the draw takes a snapshot.
     */
    boolean plansTileRead(Draw draw, DrawCall call) {
        if (!learns) {
            return false;
        }
        Entry entry = entryFor((GpuProgram) draw.bindings.program(), call);
        if (entry.refusals == MAX_REFUSALS) {
            return false;
        }
        if (entry.pass.attachmentMask != 0) {
            if (opensAsNoted(entry, draw, call)) {
                call.openAs = entry.pass;
                tally.count(Counter.PLANNED_PASSES);
                return true;
            }
            entry.refusals++;
            tally.count(Counter.REFUSED_PASSES);
        }
        for (int slot = 0; slot < Limits.TARGET_SLOTS; slot++) {
            entry.bound[slot] = draw.targets[slot].surfaceIfBound();
        }
        call.noteIn = entry.pass;
        return false;
    }

    private Entry entryFor(GpuProgram program, DrawCall call) {
        int index = entries.size() - 1;
        while (index >= 0 && !entries.get(index).isFor(program, call)) {
            index--;
        }
        Entry entry = index >= 0 ? entries.remove(index) : new Entry(program, call);
        if (entries.size() == ENTRIES) {
            entries.remove(0);
        }
        entries.add(entry);
        return entry;
    }

    /** The pass differs if its size does, or if a slot that it merged holds another format or other memory. */
    private static boolean opensAsNoted(Entry entry, Draw draw, DrawCall call) {
        boolean same = entry.pass.area == draw.area;
        for (int rest = entry.pass.attachmentMask & ~call.targetMask; same && rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Image merged = entry.pass.attachments[slot];
            same = Objects.equals(entry.bound[slot], draw.targets[slot].surfaceIfBound())
                    && !merged.retired
                    && !call.inputs.include(merged);
        }
        return same;
    }
}
