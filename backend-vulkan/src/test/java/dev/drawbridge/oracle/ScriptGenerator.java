package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Protection;
import dev.drawbridge.oracle.Actions.Flow;
import dev.drawbridge.oracle.Actions.Report;
import dev.drawbridge.oracle.Effect.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes up one script. It interprets as it goes, so that most commands are valid and a few are rejected. */
final class ScriptGenerator {
    private static final int ATTEMPTS = 8;
    private static final int ALL_BITS = -1;

    /** Enough batches without an upload for read tracking to retire. */
    private static final int QUIET_BATCHES = 19;

    private final Setup setup;
    private final Dice dice;
    private final MappingGenerator mappings;
    private final FlatMemory memory;
    private final Places places;
    private final ShadedGenerator shaded;
    private final List<Step> steps = new ArrayList<>();
    private final List<Step.Command> repeatable = new ArrayList<>();

    ScriptGenerator(Setup setup, Dice dice) {
        this.setup = setup;
        this.dice = dice;
        mappings = new MappingGenerator(dice);
        memory = new FlatMemory(mappings.base, mappings.rams);
        places = new Places(dice, memory, setup.allowsAnySide());
        shaded = new ShadedGenerator(dice, places);
    }

    Script script() {
        mappings.firstMappings().forEach(this::act);
        places.chooseHotSpots();
        List<Runnable> moves = new ArrayList<>();
        offer(moves, 20, () -> draw(dice.pick(setup.drawStyles())));
        offer(moves, 10, this::rewriteAndRepeat);
        offer(moves, 3, this::longPass);
        offer(moves, 10, this::write);
        offer(moves, 6, this::dispatch);
        offer(moves, 8, this::transfer);
        offer(moves, 7, this::clear);
        offer(moves, 2, this::drawFromDrawnIndices);
        offer(moves, 5, () -> act(Flow.SUBMIT));
        offer(moves, 5, () -> act(dice.pick(Flow.class)));
        offer(moves, 4, this::readBack);
        offer(moves, 3, this::remap);
        offer(moves, 1, this::protect);
        offer(moves, 1, () -> steps.add(dice.pick(Commands.Misuse.class)));
        int length = dice.between(3, 18);
        int quietAt = dice.percent(3) ? dice.below(length) : -1;
        for (int i = 0; i < length; i++) {
            if (i == quietAt) {
                goQuiet();
            }
            (moves.isEmpty() ? (Runnable) this::transfer : dice.pick(moves)).run();
        }
        if (dice.percent(30)) {
            memory.runs(true).forEach(run -> act(new Actions.Acquire(run, false)));
        }
        return new Script(setup, mappings.base, mappings.rams, steps);
    }

    /** Each script leaves some moves out and doubles others, which reaches states that an even mix rarely does. */
    private void offer(List<Runnable> moves, int weight, Runnable move) {
        moves.addAll(Collections.nCopies(weight * dice.oneOf(0, 1, 1, 1, 2), move));
    }

    private void act(Step.Action action) {
        if (action.isPossible(memory)) {
            action.interpret(memory);
            steps.add(action);
        }
    }

    /** Adds the first valid command that the supplier comes up with, and now and then a rejected one before it. */
    private <T extends Step.Command> @Nullable T attempt(int attempts, Supplier<T> supplier) {
        for (int i = 0; i < attempts; i++) {
            T command = supplier.get();
            Effect effect = new Effect(memory);
            command.interpret(effect);
            Verdict verdict = effect.verdict();
            boolean dull = command instanceof Draw && effect.writesNothing() && i + 1 < attempts && dice.percent(85);
            if (verdict == Verdict.ACCEPTED && !dull) {
                effect.commit();
                places.noteUsed(effect.used);
                steps.add(command);
                return command;
            }
            if (verdict == Verdict.REJECTED && dice.percent(25)) {
                steps.add(command);
            }
        }
        return null;
    }

    private @Nullable Draw draw(Supplier<Draw> supplier) {
        Draw draw = attempt(ATTEMPTS, supplier);
        if (draw != null) {
            repeatable.add(draw);
            for (int i = 0; i < draw.outputs().colors().size(); i++) {
                shaded.noteTarget(
                        draw.style().targets().get(i).slot(),
                        draw.outputs().colors().get(i));
            }
            if (draw.outputs().depth() != null) {
                shaded.noteTarget(-1, draw.outputs().depth().surface());
            }
            if (draw.inputs().lookup() != null) {
                places.noteSurface(draw.inputs().lookup().texture());
            }
        }
        return draw;
    }

    private void draw(DrawStyle style) {
        Draw.Indices indices = !style.has(DrawStyle.Feature.RECTANGLES) && dice.percent(45) ? indices() : null;
        draw(() -> shaded.draw(style, indices, ALL_BITS));
    }

    /** Puts small indices somewhere, by the CPU or the GPU; single bytes may also be whatever is there. */
    private Draw.Indices indices() {
        IndexType type = dice.pick(IndexType.class);
        boolean restart = dice.percent(35);
        Data data = shaded.indexData(type, restart);
        long address = places.address();
        Source source = Source.guest(address, Source.UNBOUNDED);
        switch (dice.below(type == IndexType.UINT8 ? 7 : 6)) {
            case 0 -> source = Source.inline(data);
            case 1, 2, 3 -> act(new Actions.Write(address, data, Report.BY_ADDRESS));
            case 4 -> attempt(1, () -> new Commands.Upload(address, data));
            case 5 -> {
                int smallIndices = type == IndexType.UINT8 ? 0x0F0F0F0F : type == IndexType.UINT16 ? 0x000F000F : 0x0F;
                attempt(1, () -> new Commands.Fill(new Extent(address, data.size()), 0x03030303 & smallIndices));
                attempt(
                        2,
                        () -> shaded.dispatch(
                                dice.pick(setup.computeStyles()), new Extent(address, data.size()), smallIndices));
            }
            default -> {}
        }
        return new Draw.Indices(type, source, dice.oneOf(0, 0, 0, 1, 6, -2), restart);
    }

    private void drawFromDrawnIndices() {
        DrawStyle painter = setup.drawStyles().get(0);
        Draw painting = shaded.draw(painter, null, 0x0F);
        Surface target = painting.outputs().colors().get(0);
        attempt(1, () -> new Commands.ClearColor(0, target, Box.EVERYTHING, 0));
        if (draw(() -> painting) != null) {
            Source source = Source.guest(target.address(), Source.UNBOUNDED);
            draw(() -> shaded.draw(
                    dice.pick(setup.drawStyles()),
                    new Draw.Indices(dice.pick(IndexType.class), source, 0, dice.percent(20)),
                    ALL_BITS));
        }
    }

    /** The commonest thing that games do: change a little of what a command used, and issue it again. */
    private void rewriteAndRepeat() {
        if (repeatable.isEmpty()) {
            draw(setup.drawStyles().get(0));
            return;
        }
        Step.Command earlier = dice.pickRecent(repeatable);
        Effect effect = new Effect(memory);
        earlier.interpret(effect);
        Extent extent = dice.pickRecent(effect.used);
        if (dice.percent(85) && extent.sizeBytes() > 0 && extent.sizeBytes() < FlatMemory.WINDOW_BYTES) {
            int offset = dice.oneOf(0, dice.below(extent.sizeBytes()));
            int sizeBytes = dice.oneOf(1, 4, extent.sizeBytes() - offset);
            act(new Actions.Write(extent.address() + offset, dice.data(sizeBytes), Report.BY_ADDRESS));
        }
        attempt(1, () -> earlier instanceof Draw draw && dice.percent(70) ? draw.withSalt(dice.below(1000)) : earlier);
    }

    /** Draws that could share one pass, with now and then something between them that could be moved out of it. */
    private void longPass() {
        places.setCalm(true);
        for (int i = dice.between(3, 7); i > 0; i--) {
            switch (dice.below(10)) {
                case 0 -> transfer();
                case 1 -> dispatch();
                case 2, 3 -> rewriteAndRepeat();
                case 4, 5, 6 -> repeatInAnotherCorner();
                default -> draw(dice.pick(setup.drawStyles()));
            }
        }
        places.setCalm(false);
    }

    /** Small draws that read their target here and write it there can share a snapshot, or do without one. */
    private void repeatInAnotherCorner() {
        if (repeatable.isEmpty() || !(repeatable.get(repeatable.size() - 1) instanceof Draw last)) {
            draw(dice.pick(setup.drawStyles()));
            return;
        }
        for (int i = 0; i < 2; i++) {
            attempt(
                    3,
                    () -> last.withSalt(dice.below(1000))
                            .confinedTo(places.scissor(last.outputs().area(), 100)));
        }
    }

    private void goQuiet() {
        Draw draw = draw(() -> shaded.draw(setup.drawStyles().get(0), null, ALL_BITS));
        for (int i = 0; draw != null && i < QUIET_BATCHES; i++) {
            act(Flow.SUBMIT);
            attempt(1, () -> draw);
        }
        rewriteAndRepeat();
    }

    private void write() {
        Extent extent = dice.percent(35) ? new Extent(places.busyByte(), 1) : places.extent();
        Report report = dice.percent(5) ? Report.BY_RENEWAL : dice.percent(25) ? Report.BY_BACKING : Report.BY_ADDRESS;
        act(new Actions.Write(extent.address(), dice.data(extent.sizeBytes()), report));
    }

    private void dispatch() {
        ComputeStyle style = dice.pick(setup.computeStyles());
        Dispatch dispatch = attempt(
                ATTEMPTS,
                () -> shaded.dispatch(style, new Extent(places.address(), 4 * dice.between(1, 40)), ALL_BITS));
        if (dispatch != null) {
            repeatable.add(dispatch);
        }
    }

    private void transfer() {
        attempt(ATTEMPTS, () -> {
            Extent extent = places.extent();
            return switch (dice.below(5)) {
                case 0 -> new Commands.Fill(extent, dice.word());
                case 1 -> new Commands.Upload(extent.address(), dice.data(extent.sizeBytes()));
                case 2 -> new Commands.Copy(extent.address() + dice.between(-8, 8), extent);
                case 3 -> new Commands.Copy(places.address(), extent);
                default -> new Commands.Copy(extent.address(), new Extent(places.address(), extent.sizeBytes()));
            };
        });
    }

    private void clear() {
        DrawStyle style = dice.pick(setup.drawStyles());
        if (style.depth() != null) {
            clearDepthOrStencil(style.depth().format());
            clearDepthOrStencil(style.depth().format());
        }
        for (DrawStyle.Target target : style.targets()) {
            Format format = dice.percent(15) ? setup.computeStyles().get(2).textureFormat() : target.format();
            Commands.ClearColor clear = format.hasDepth()
                    ? null
                    : attempt(ATTEMPTS, () -> {
                        Surface surface = shaded.target(target.slot(), format);
                        return new Commands.ClearColor(
                                target.slot(), surface, places.scissor(Box.of(surface), 35), dice.word());
                    });
            if (clear != null) {
                shaded.noteTarget(target.slot(), clear.target());
            }
        }
        if (dice.percent(50)) {
            draw(style);
        }
    }

    private void clearDepthOrStencil(Format format) {
        boolean stencil = format.hasStencil() && dice.percent(50);
        Commands.ClearDepthOrStencil clear = attempt(ATTEMPTS, () -> {
            Surface surface = shaded.target(-1, format);
            return new Commands.ClearDepthOrStencil(
                    surface,
                    places.scissor(Box.of(surface), 35),
                    stencil,
                    stencil ? dice.below(256) : shaded.depth(format));
        });
        if (clear != null) {
            shaded.noteTarget(-1, clear.target());
        }
    }

    private void readBack() {
        if (dice.percent(50)) {
            act(new Actions.Acquire(places.extent(), dice.percent(50)));
            return;
        }
        attempt(2, () -> new Commands.HostReadBarrier(places.extent()));
        if (dice.percent(50)) {
            act(Flow.SUBMIT);
            write();
        }
        if (dice.percent(70)) {
            act(Flow.SUBMIT_AND_AWAIT);
        }
    }

    private void remap() {
        Extent victim = mappings.victim(places);
        if (memory.isMapped(victim)) {
            Actions.MapRam again = mappings.again(memory, victim);
            act(new Actions.Unmap(victim, dice.percent(75)));
            if (dice.percent(40)) {
                act(new Actions.ReuseUnmapped(dice.between(1, 255)));
            }
            if (dice.percent(85)) {
                act(dice.percent(50) ? again : mappings.piece(victim));
            }
        } else if (!memory.runs(false).isEmpty()) {
            act(mappings.piece(dice.pick(memory.runs(false))));
        }
    }

    private void protect() {
        Extent victim = mappings.victim(places);
        act(new Actions.Protect(victim, dice.pick(Protection.class)));
        rewriteAndRepeat();
        if (dice.percent(70)) {
            act(new Actions.Protect(victim, Protection.READ_WRITE));
        }
    }
}
