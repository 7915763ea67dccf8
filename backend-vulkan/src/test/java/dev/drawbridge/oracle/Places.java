package dev.drawbridge.oracle;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Picks addresses and surfaces so that collisions are the rule: mostly where earlier commands were, or at an alias. */
final class Places {
    private static final int MAX_SIDE = 12;

    private final Dice dice;
    private final FlatMemory memory;
    private final List<Long> hotSpots = new ArrayList<>();
    private final List<Extent> used = new ArrayList<>();
    private final List<Surface> surfaces = new ArrayList<>();
    private final BitSet roomyCells = new BitSet();
    private final boolean allowsAnySide;
    private final int usualWidth;
    private final int usualHeight;

    /** How often a range is put where it will not collide, which lets passes grow long in some scripts. */
    private final int apartPercent;

    /** How often a surface is tiled, and how often anything is swapped. */
    private final int laidOutPercent;

    private boolean calm;
    private boolean scattered;

    Places(Dice dice, FlatMemory memory, boolean allowsAnySide) {
        this.allowsAnySide = allowsAnySide;
        this.dice = dice;
        this.memory = memory;
        usualWidth = dice.between(2, 8);
        usualHeight = dice.between(2, 7);
        apartPercent = dice.oneOf(5, 25, 60, 85);
        laidOutPercent = dice.oneOf(0, 0, 20, 60);
    }

    /** Chooses where the script will be busy: in the middle of a page, or just before its end. */
    void chooseHotSpots() {
        List<Extent> mapped = memory.runs(true);
        for (int i = dice.between(2, 4); i > 0; i--) {
            Extent run = dice.pick(mapped);
            long page = (run.address() + dice.below(run.sizeBytes())) & -FlatMemory.PAGE_BYTES;
            hotSpots.add(page + dice.oneOf(0, 1024, 4096 - 256, 4096 - 128, 4096 - 64, 4096 - 16));
        }
    }

    void noteUsed(List<Extent> extents) {
        extents.stream().filter(extent -> extent.sizeBytes() > 0).forEach(used::add);
    }

    /** Returns a byte that is or was in use, of any alignment. */
    long busyByte() {
        long address;
        if (used.isEmpty() || dice.percent(20)) {
            address = dice.pick(hotSpots) + dice.oneOf(0, 0, dice.below(256));
        } else {
            Extent extent = dice.pickRecent(used);
            address = extent.address()
                    + dice.oneOf(
                            0, extent.sizeBytes() - 1, dice.below(extent.sizeBytes()), dice.below(extent.sizeBytes()));
        }
        return maybeAlias(address);
    }

    long maybeAlias(long address) {
        return dice.percent(35) ? dice.pick(memory.aliases(address)) : address;
    }

    /** While this is on, new ranges keep clear of the targets, as in the body of a frame. */
    void setCalm(boolean on) {
        calm = on;
    }

    boolean isCalm() {
        return calm;
    }

    /** While this is on, new ranges and surfaces lie anywhere that is mapped, as a game's meshes and textures do. */
    void setScattered(boolean on) {
        scattered = on;
        roomyCells.clear();
    }

    boolean isScattered() {
        return scattered;
    }

    /** Returns a place that, as a rule, has room for a mesh or a texture before it meets the run's targets. */
    private long scatteredAddress(List<Extent> mapped) {
        while (true) {
            Extent run = dice.pick(mapped);
            long address =
                    (run.address() + dice.below(run.sizeBytes())) & -(dice.percent(4) ? 1 : dice.oneOf(64, 64, 16, 4));
            Extent room = new Extent(address, 512);
            if (dice.percent(3)
                    || (memory.isMapped(room) && !memory.cellsOf(room).intersects(roomyCells))) {
                return address;
            }
        }
    }

    long address() {
        if (scattered && !memory.runs(true).isEmpty()) {
            return scatteredAddress(memory.runs(true));
        }
        long address = calm || dice.percent(apartPercent)
                ? (dice.pick(hotSpots) & -FlatMemory.PAGE_BYTES) + dice.below(FlatMemory.PAGE_BYTES)
                : busyByte() - dice.oneOf(0, 0, 8, 40);
        return address & -dice.oneOf(64, 64, 16, 16, 16, 4, 4, 2, 1);
    }

    int sizeBytes() {
        return dice.percent(2)
                ? dice.between(1000, 5000)
                : dice.oneOf(1, 4, 16, 64, 4 * dice.between(1, 48), dice.between(1, 12), dice.between(1, 200));
    }

    /** Returns exactly what an earlier command used, or some range nearby. */
    Extent extent() {
        if (!used.isEmpty() && dice.percent(30)) {
            Extent extent = dice.pickRecent(used);
            return new Extent(maybeAlias(extent.address()), extent.sizeBytes());
        }
        return new Extent(dice.percent(50) ? busyByte() : address(), sizeBytes());
    }

    Surface surface(Format format) {
        if (scattered && dice.percent(80)) {
            return fresh(format);
        }
        List<Surface> known =
                surfaces.stream().filter(surface -> surface.format() == format).toList();
        if (!known.isEmpty() && dice.percent(60)) {
            return dice.pickRecent(known);
        }
        return !calm && !surfaces.isEmpty() && !dice.percent(20 + apartPercent)
                ? over(dice.pickRecent(surfaces), format)
                : fresh(format);
    }

    void noteSurface(Surface surface) {
        surfaces.add(surface);
    }

    Surface fresh(Format format) {
        boolean usual = dice.percent(75);
        int width = side(usual ? usualWidth : dice.between(1, MAX_SIDE));
        int height = side(usual ? usualHeight : dice.between(1, 9));
        int gapBytes = dice.percent(60) ? 0 : dice.oneOf(format.texelBytes(), width * format.texelBytes(), 16, 1, 3);
        long address = dice.percent(85) ? address() & -format.texelBytes() : address();
        Surface surface = laidOut(Surface.of(address, format, width, height));
        return surface.withPitch(surface.pitchBytes() + gapBytes);
    }

    private Surface laidOut(Surface plain) {
        Surface tiled = dice.percent(laidOutPercent) ? plain.withTiling(dice.pick(Layouts.ONE_TO_ONE)) : plain;
        return swapped(tiled, swap());
    }

    ByteSwap swap() {
        return dice.percent(laidOutPercent) ? Layouts.anySwap(dice) : ByteSwap.NONE;
    }

    /** A tile must be whole units. */
    private static Surface swapped(Surface surface, ByteSwap swap) {
        return surface.sizeBytes() < Integer.BYTES ? surface : surface.withSwap(swap);
    }

    /** Returns a target so large that a small draw's pixels outlast several later ones. */
    Surface roomy(Format format) {
        Surface surface = laidOut(
                Surface.of(address() & -format.texelBytes(), format, MAX_SIDE, MAX_SIDE - dice.oneOf(0, 0, 0, 1)));
        roomyCells.or(memory.cellsOf(Extent.of(surface)));
        return surface;
    }

    /** Returns a view of another surface's rows: the same bytes, a part, or one that reaches into the gaps or beyond. */
    Surface over(Surface other, Format format) {
        boolean whole = dice.percent(40);
        long address = maybeAlias(
                whole
                        ? other.address()
                        : other.address()
                                + (long) dice.below(other.width() + 1)
                                        * other.format().texelBytes()
                                + (long) Layouts.row(other.tiling(), dice.between(-1, other.height() - 1))
                                        * other.pitchBytes());
        int width = whole
                ? other.width() * other.format().texelBytes() / format.texelBytes()
                : dice.between(1, other.width());
        width = side(Math.max(1, Math.min(width, MAX_SIDE)));
        int height = side(whole ? other.height() : dice.between(1, Math.min(other.height() + 1, MAX_SIDE)));
        Surface plain = Surface.of(address, format, width, height);
        Surface view = dice.percent(60) ? swapped(plain.withTiling(other.tiling()), other.swap()) : laidOut(plain);
        return view.tiling().equals(other.tiling())
                ? view.withPitch(Math.max(other.pitchBytes(), view.pitchBytes()))
                : view;
    }

    int side(int wanted) {
        return allowsAnySide || Integer.bitCount(wanted) > 1 ? wanted : Math.max(3, wanted - 1);
    }

    Box scissor(Box area, int percent) {
        if (!dice.percent(percent)) {
            return Box.EVERYTHING;
        }
        int left = dice.between(-1, area.width() - 1);
        int top = dice.between(-1, area.height() - 1);
        return new Box(left, top, dice.between(left + 1, area.width() + 1), dice.between(top + 1, area.height() + 1));
    }
}
