package dev.drawbridge.oracle;

import dev.drawbridge.Surface;
import dev.drawbridge.memory.Protection;
import dev.drawbridge.oracle.Actions.Flow;
import dev.drawbridge.oracle.RunBindings.Change;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Adds a <em>run</em> to a draft: many small draws to the same targets, each much like the one before. That is where a
 * library goes by what it remembers. Each run has a few changes and interruptions as its habit, and the others seldom.
 */
final class RunGenerator {
    private enum Interruption {
        STORE,
        REWRITE_INDICES,
        SET_AGAIN,
        TRANSFER,
        DISPATCH,
        BLIT,
        CLEAR,
        OTHER_TARGET,
        SUBMIT,
        FLOW,
        READ_BACK,
        /** Takes the pixels out of the target, and changes no byte and submits nothing. */
        FETCH_TARGET,
        REMAP,
        PROTECT,
        MISUSE
    }

    private record Drawn(Draw draw, List<Extent> bound) {}

    private final Draft draft;
    private final Dice dice;
    private final Moves moves;
    private final RunBindings bindings;

    private final List<Drawn> drawn = new ArrayList<>();

    /** After so many draws the run goes round them again, as frames do, and finds all their bytes on the GPU. */
    private final int lapDraws;

    RunGenerator(Draft draft, Moves moves) {
        this.draft = draft;
        this.moves = moves;
        dice = draft.dice;
        bindings = new RunBindings(draft, moves);
        lapDraws = dice.percent(50) ? dice.between(3, 9) : Integer.MAX_VALUE;
    }

    void run() {
        Set<Change> usualChanges = dice.someOf(Change.class, dice.oneOf(5, 15, 15, 35));
        usualChanges.add(dice.pick(List.of(Change.MESH, Change.VERTEX_ADDRESS, Change.NEXT_VERTICES, Change.UNIFORMS)));
        List<Interruption> usualInterruptions = new ArrayList<>(dice.someOf(Interruption.class, 15));
        usualInterruptions.add(Interruption.STORE);
        int interruptedPercent = dice.oneOf(8, 12, 20, 40);
        boolean streams = dice.percent(20);
        draft.places.setScattered(true);
        for (int left = dice.between(15, 50); left > 0 && draw(); left--) {
            if (streams) {
                rewriteBuffers();
            }
            boolean interrupted = dice.percent(interruptedPercent);
            for (boolean more = interrupted; more; more = dice.percent(25)) {
                interrupt(dice.percent(70) ? dice.pick(usualInterruptions) : dice.pick(Interruption.class));
            }
            // With nothing bound anew, only the interruption can tell the library that something has changed.
            if (!interrupted || dice.percent(50)) {
                for (Change change : Change.values()) {
                    if (dice.percent(usualChanges.contains(change) ? 70 : 1)) {
                        bindings.change(change);
                    }
                }
            }
            // Later draws cover earlier ones, and with them what they got wrong.
            if (dice.percent(2)) {
                draft.act(new Actions.Acquire(Extent.of(target()), false));
            }
        }
        draft.places.setScattered(false);
    }

    private boolean draw() {
        if (drawn.size() >= lapDraws) {
            Draw earlier = drawn.get(drawn.size() - lapDraws).draw;
            if (add(() -> dice.percent(50) ? earlier : earlier.withSalt(dice.below(1000)))) {
                return true;
            }
        }
        for (int attempt = 0; attempt < Draft.ATTEMPTS; attempt++) {
            if (add(bindings::draw)) {
                return true;
            }
            bindings.startOver(drawn.isEmpty() || attempt > 1);
        }
        return false;
    }

    private boolean add(Supplier<Draw> supplier) {
        Draw draw = draft.attempt(1, supplier);
        if (draw != null) {
            drawn.add(new Drawn(
                    draw,
                    draft.lastUsed().stream()
                            .filter(extent -> extent.sizeBytes() > 0)
                            .toList()));
        }
        return draw != null;
    }

    private Drawn last() {
        return drawn.get(drawn.size() - 1);
    }

    /** Some games store the vertices and uniforms of every draw just before it. */
    private void rewriteBuffers() {
        Draw draw = last().draw;
        Source mesh = draw.geometry().streams().get(0);
        int meshBytes =
                ShadedGenerator.MAX_INDICES * draw.style().streams().get(0).strideBytes();
        for (Source source : Arrays.asList(
                mesh, draw.inputs().vertexUniforms(), draw.inputs().fragmentUniforms())) {
            if (source != null && source.inline() == null) {
                Data data = dice.data(source.equals(mesh) ? meshBytes : source.sizeBytes());
                draft.act(new Actions.Write(source.address(), data, Actions.Report.BY_ADDRESS));
            }
        }
    }

    private void interrupt(Interruption interruption) {
        switch (interruption) {
            case STORE -> moves.write(aim());
            case REWRITE_INDICES -> {
                Draw.Indices indices = last().draw.geometry().indices();
                if (indices != null && indices.source().inline() == null) {
                    moves.writeIndices(indices.source(), indices.type(), indices.restart());
                }
            }
            case SET_AGAIN -> draft.act(Flow.SET_STATE_AGAIN);
            case TRANSFER -> moves.transfer(this::aim);
            case DISPATCH -> moves.dispatch(() -> new Extent(aim().address(), 4 * dice.between(1, 8)));
            case BLIT -> moves.blit(format -> Surface.of(aim().address(), format, 3, dice.oneOf(1, 3)));
            case CLEAR -> clear();
            case OTHER_TARGET -> bindings.changeTarget();
            case SUBMIT -> draft.act(Flow.SUBMIT);
            case FLOW -> draft.act(dice.pick(Flow.class));
            case READ_BACK -> moves.readBack(this::aim);
            case FETCH_TARGET -> draft.attempt(1, () -> new Commands.HostReadBarrier(Extent.of(target())));
            case REMAP -> moves.remap(victim());
            case PROTECT -> protect(victim());
            case MISUSE -> draft.misuse();
        }
    }

    private void clear() {
        Draw.DepthTarget depth = last().draw.outputs().depth();
        Box scissor = last().draw.outputs().scissor();
        draft.attempt(
                1,
                () -> depth != null && dice.percent(60)
                        ? new Commands.ClearDepthOrStencil(
                                depth.surface(),
                                scissor,
                                false,
                                draft.shaded.depth(depth.surface().format()))
                        : new Commands.ClearColor(0, target(), scissor, dice.word()));
    }

    private void protect(Extent victim) {
        draft.act(new Actions.Protect(victim, dice.pick(Protection.class)));
        for (int i = 0; i < 2; i++) {
            draft.attempt(1, () -> last().draw);
        }
        draft.act(new Actions.Protect(victim, Protection.READ_WRITE));
    }

    private Surface target() {
        return last().draw.outputs().colors().get(0);
    }

    private Extent victim() {
        Extent extent = aim();
        return dice.percent(60) ? Extent.pageOf(extent.address()) : extent;
    }

    /** Returns bytes that are bound or were, bytes just beside those or in their page, or any others. */
    private Extent aim() {
        Extent extent = dice.pick((dice.percent(60) ? last() : dice.pickRecent(drawn)).bound);
        long start = draft.places.maybeAlias(extent.address());
        int size = extent.sizeBytes();
        int few = dice.oneOf(1, 4, 16);
        return switch (dice.below(12)) {
            case 0, 1, 2, 3 -> new Extent(start, size);
            case 4, 5 -> new Extent(start + dice.below(size), few);
            case 6 -> new Extent(start + dice.oneOf(1 - few, size - 1), few);
            case 7, 8 -> new Extent(start + dice.oneOf(-few, size), few);
            case 9 -> new Extent(Extent.pageOf(start).address() + dice.below(FlatMemory.PAGE_BYTES), few);
            default -> new Extent(draft.places.address(), draft.places.sizeBytes());
        };
    }
}
