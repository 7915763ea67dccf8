package dev.drawbridge.oracle;

import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.oracle.Actions.Flow;
import dev.drawbridge.oracle.Actions.Report;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds to a draft what comes between draws, aimed at the bytes that the caller chooses. */
final class Moves {
    private final Draft draft;
    private final Dice dice;
    private final Places places;

    Moves(Draft draft) {
        this.draft = draft;
        dice = draft.dice;
        places = draft.places;
    }

    void write(Extent extent) {
        Report report = dice.percent(5) ? Report.BY_RENEWAL : dice.percent(25) ? Report.BY_BACKING : Report.BY_ADDRESS;
        draft.act(new Actions.Write(extent.address(), dice.data(extent.sizeBytes()), report));
    }

    /** Puts small indices somewhere, by the CPU or the GPU; single bytes may also be whatever is there. */
    Draw.Indices indices() {
        IndexType type = dice.pick(IndexType.class);
        boolean restart = dice.percent(35);
        Source source = Source.guest(places.address(), Source.UNBOUNDED).swapped(places.swap());
        if (dice.percent(15)) {
            source = Source.inline(draft.shaded.indexData(type, restart));
        } else if (type != IndexType.UINT8 || dice.percent(85)) {
            writeIndices(source, type, restart);
        }
        return new Draw.Indices(type, source, dice.oneOf(0, 0, 0, 1, 6, -2), restart);
    }

    void writeIndices(Source source, IndexType type, boolean restart) {
        long address = source.address();
        Data data = draft.shaded.indexData(type, restart).swapped(source.swap());
        Extent extent = new Extent(address, data.size());
        switch (dice.below(5)) {
            case 0 -> draft.attempt(1, () -> new Commands.Upload(address, data));
            case 1 -> {
                int small = type == IndexType.UINT8 ? 0x0F0F0F0F : type == IndexType.UINT16 ? 0x000F000F : 0x0F;
                int smallIndices =
                        new Channels.Field(0, 32).read(at -> small >>> (8 * Layouts.swapped(at, source.swap())) & 0xFF);
                draft.attempt(1, () -> new Commands.Fill(extent, 0x03030303 & smallIndices));
                draft.attempt(
                        2, () -> draft.shaded.dispatch(dice.pick(draft.setup.computeStyles()), extent, smallIndices));
            }
            default -> draft.act(new Actions.Write(address, data, Report.BY_ADDRESS));
        }
    }

    @Nullable
    Dispatch dispatch(Supplier<Extent> results) {
        ComputeStyle style = dice.pick(draft.setup.computeStyles());
        return draft.attempt(Draft.ATTEMPTS, () -> draft.shaded.dispatch(style, results.get(), Draw.Call.ALL_BITS));
    }

    /** Mostly writes the range, and sometimes reads it. */
    void transfer(Supplier<Extent> aim) {
        draft.attempt(Draft.ATTEMPTS, () -> {
            Extent extent = aim.get();
            return switch (dice.below(7)) {
                case 5 ->
                    rows(
                            dice.percent(30) ? extent.address() + dice.between(-8, 8) : places.address(),
                            extent.address());
                case 6 -> rows(extent.address(), places.address());
                case 0 -> new Commands.Fill(extent, dice.word());
                case 1 -> new Commands.Upload(extent.address(), dice.data(extent.sizeBytes()));
                case 2 -> new Commands.Copy(extent.address() + dice.between(-8, 8), extent);
                case 3 -> new Commands.Copy(places.address(), extent);
                default -> new Commands.Copy(extent.address(), new Extent(places.address(), extent.sizeBytes()));
            };
        });
    }

    private Commands.CopyRows rows(long source, long destination) {
        int rowBytes = dice.between(1, 24);
        return new Commands.CopyRows(
                source, pitch(rowBytes), destination, pitch(rowBytes), rowBytes, dice.between(1, 6));
    }

    private int pitch(int rowBytes) {
        return dice.oneOf(rowBytes, rowBytes + 4, 32, 64, -32, dice.below(rowBytes));
    }

    /** The function gives a destination of a format. */
    void blit(Function<Format, Surface> destinations) {
        DrawStyle style = dice.pick(draft.setup.drawStyles());
        Format format = style.depthFormat() != null
                ? style.depthFormat()
                : dice.pick(style.targets()).format();
        Channels.Kind kind = Channels.of(format).kind();
        List<Format> convertible = draft.setup.drawStyles().stream()
                .map(DrawStyle::textureFormat)
                .filter(other ->
                        kind != Channels.Kind.UNORM && Channels.of(other).kind() == kind)
                .toList();
        Format sourceFormat = convertible.isEmpty() ? format : dice.pick(convertible);
        Blit blit = draft.attempt(Draft.ATTEMPTS, () -> {
            Surface destination = destinations.apply(format);
            Surface source = dice.percent(30) ? places.over(destination, sourceFormat) : places.surface(sourceFormat);
            return blit(source, destination);
        });
        if (blit != null) {
            places.noteSurface(blit.destination());
        }
    }

    /** Under a render scale nothing is stretched, as that would leave detail inside a guest pixel. */
    private Blit blit(Surface source, Surface destination) {
        Rect to = part(destination);
        Rect from = part(source);
        if (draft.setup.isScaled() || dice.percent(30)) {
            int width = Math.min(from.width(), to.width());
            int height = Math.min(from.height(), to.height());
            from = new Rect(from.x(), from.y(), width, height);
            to = new Rect(to.x(), to.y(), width, height);
        }
        if (dice.percent(25)) {
            from = new Rect(from.x() + from.width(), from.y(), -from.width(), from.height());
        }
        if (dice.percent(25)) {
            from = new Rect(from.x(), from.y() + from.height(), from.width(), -from.height());
        }
        return new Blit(source, from, destination, to);
    }

    private Rect part(Surface surface) {
        if (dice.percent(40)) {
            return Rect.of(surface);
        }
        int x = dice.below(surface.width());
        int y = dice.below(surface.height());
        return new Rect(x, y, dice.between(1, surface.width() - x), dice.between(1, surface.height() - y));
    }

    void readBack(Supplier<Extent> aim) {
        if (dice.percent(50)) {
            draft.act(new Actions.Acquire(aim.get(), dice.percent(50)));
            return;
        }
        draft.attempt(2, () -> new Commands.HostReadBarrier(aim.get()));
        if (dice.percent(50)) {
            draft.act(Flow.SUBMIT);
            write(aim.get());
        }
        if (dice.percent(70)) {
            draft.act(Flow.SUBMIT_AND_AWAIT);
        }
    }

    void remap(Extent victim) {
        FlatMemory memory = draft.memory;
        if (memory.isMapped(victim)) {
            Actions.MapRam again = draft.mappings.again(memory, victim);
            draft.act(new Actions.Unmap(victim, dice.percent(75)));
            if (dice.percent(40)) {
                draft.act(new Actions.ReuseUnmapped(dice.between(1, 255)));
            }
            if (dice.percent(85)) {
                draft.act(dice.percent(50) ? again : draft.mappings.piece(victim));
            }
        } else if (!memory.runs(false).isEmpty()) {
            draft.act(draft.mappings.piece(dice.pick(memory.runs(false))));
        }
    }
}
