package dev.drawbridge.oracle;

import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.WriteTracking;
import java.util.ArrayList;
import java.util.List;

/** Makes up backings and the steps that map, unmap and protect them. */
final class MappingGenerator {
    private static final int PAGE = FlatMemory.PAGE_BYTES;

    /** Some windows lie across 4 GiB, across the sign bit, or near the top. */
    private static final List<Long> BASES =
            List.of(0x10000L, 0x10000L, 0x10000L, 0xFFFF_C000L, 0x7FFF_FFFF_FFFF_C000L, 0xFFFF_FFFF_FFF0_0000L);

    final long base;
    final List<Ram> rams = new ArrayList<>();

    private final Dice dice;
    private final int fencedPercent;

    private final boolean plain;

    /** Plain memory is what most emulators have: one or two backings, ordered and reported, each mapped once. */
    MappingGenerator(Dice dice, boolean plain) {
        this.dice = dice;
        this.plain = plain;
        base = dice.pick(BASES);
        fencedPercent = plain ? 0 : dice.oneOf(0, 50, 50, 100);
        for (int i = dice.between(1, plain ? 2 : 3); i > 0; i--) {
            Ram.Kind kind = dice.percent(fencedPercent * 2 / 3) ? Ram.Kind.NATIVE : dice.pick(Ram.Kind.class);
            int roundOffset = kind.isNative() ? dice.oneOf(1 << 16, 1 << 20, 1 << 22, 1 << 26) : 1 << 16;
            WriteTracking tracking = !plain && dice.percent(30) ? WriteTracking.COMPARED : WriteTracking.REPORTED;
            rams.add(new Ram(
                    kind,
                    tracking,
                    (plain ? 4 : dice.oneOf(2, 2, 2, 4)) * PAGE,
                    dice.percent(25) ? roundOffset - PAGE : 0));
        }
    }

    /** Maps each backing once, or fills the window with pieces of them, which makes aliases. */
    List<Actions.MapRam> firstMappings() {
        List<Actions.MapRam> mappings = new ArrayList<>();
        boolean aliased = !plain && dice.percent(70);
        int start = 0;
        while (start < FlatMemory.WINDOW_BYTES && (aliased || mappings.size() < rams.size())) {
            int room = FlatMemory.WINDOW_BYTES - start;
            Actions.MapRam mapping = aliased
                    ? piece(new Extent(base + start, room))
                    : new Actions.MapRam(
                            new Extent(
                                    base + start,
                                    Math.min(room, rams.get(mappings.size()).sizeBytes())),
                            mappings.size(),
                            0,
                            kind());
            mappings.add(mapping);
            start += mapping.extent().sizeBytes();
        }
        return mappings;
    }

    /** Maps something at the start of a free range. Page offsets mostly agree, so that busy places meet and can be imported. */
    Actions.MapRam piece(Extent free) {
        int ram = dice.below(rams.size());
        int ramBytes = rams.get(ram).sizeBytes();
        int inPage = (int) (free.address() & (PAGE - 1));
        int offset = dice.oneOf(0, dice.below(ramBytes / PAGE)) * PAGE + inPage;
        if (dice.percent(15)) {
            offset = Math.floorMod(offset + dice.oneOf(1, 2, 4, 64, -3, -32), ramBytes);
        }
        int sizeBytes = dice.oneOf(1, 2, 4) * PAGE - inPage;
        if (dice.percent(15)) {
            sizeBytes = Math.max(1, sizeBytes - dice.oneOf(5, 32, 100));
        }
        sizeBytes = Math.min(sizeBytes, Math.min(free.sizeBytes(), ramBytes - offset));
        return new Actions.MapRam(new Extent(free.address(), sizeBytes), ram, offset, kind());
    }

    /** Maps again what a range shows now, as far as it is one piece of a backing. */
    Actions.MapRam again(FlatMemory memory, Extent extent) {
        int cell = memory.cell(extent.address());
        int ram = memory.ramOf(cell);
        int offset = cell - memory.firstCell(ram);
        int sizeBytes = Math.min(extent.sizeBytes(), rams.get(ram).sizeBytes() - offset);
        return new Actions.MapRam(new Extent(extent.address(), sizeBytes), ram, offset, kind());
    }

    private MappingKind kind() {
        return dice.percent(fencedPercent) ? MappingKind.FENCED : MappingKind.ORDERED;
    }

    /** Returns the page around a busy byte, or a range that cuts through whatever is there. */
    Extent victim(Places places) {
        return dice.percent(60) ? Extent.pageOf(places.busyByte()) : places.extent();
    }
}
