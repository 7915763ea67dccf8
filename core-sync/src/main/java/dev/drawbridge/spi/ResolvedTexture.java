package dev.drawbridge.spi;

import dev.drawbridge.Texture;
import dev.drawbridge.format.Encodings;
import dev.drawbridge.format.LevelRows;
import dev.drawbridge.format.Limits;
import dev.drawbridge.format.Parts;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.memory.internal.Range;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import org.jspecify.annotations.Nullable;

/** A {@link Texture} with the bytes of its palette and of its {@link Parts}. */
public final class ResolvedTexture extends Resolved {
    /** Mapped bytes that lie at an offset in a part. */
    public static final class Run {
        public final Span span = new Span();
        public int part;
        public long offset;
    }

    public final Texture texture;

    /** In order. Each part is one run, unless there are holes. */
    public final ObjectArrayList<Run> runs = new ObjectArrayList<>(1);

    /** The entries from the texture's start on, if it has any. */
    public final @Nullable Span palette;

    /** An engine's own form of the palette, dropped with its {@link #copy}. */
    public @Nullable Copy paletteCopy;

    private final Span required = new Span();
    private boolean hasHoles;

    ResolvedTexture(Texture texture) {
        super(texture, texture.format(), texture.kind(), Rects.ALL);
        this.texture = texture;
        palette = Encodings.paletteBytes(texture) == 0 ? null : new Span();
    }

    /**
     * Returns the pixels that stand for some rows of a part in the plan's notes of accesses. Only the first part has its true
     * place; the others are columns at the far right.
     */
    public static long footprint(int part, long rect) {
        return part == 0 ? rect : Rects.ofSize(Limits.SURFACE_SIDE - part, Rects.top(rect), 1, Rects.height(rect));
    }

    /** Returns the footprint of all parts but the first. */
    long laterParts() {
        return Rects.ofSize(Limits.SURFACE_SIDE - (parts() - 1), 0, parts() - 1, Limits.SURFACE_SIDE);
    }

    public int parts() {
        return Parts.count(texture);
    }

    /** Says whether some bytes of the parts cannot be read. */
    public boolean hasHoles() {
        return hasHoles;
    }

    @Override
    public long size() {
        return Rects.ofSize(0, 0, texture.width(0), texture.height(0));
    }

    private long address(int part) {
        int level = Parts.level(texture, part);
        return texture.address(level) + Parts.layer(texture, part) * texture.layerStrideBytes(level);
    }

    @Override
    void findBytes(Lease lease, String what, boolean writes) {
        paletteCopy = null;
        hasHoles = false;
        int count = 0;
        for (int part = 0; part < parts(); part++) {
            long address = address(part);
            long bytes = texture.sizeBytes(Parts.level(texture, part));
            for (long at = 0; at < bytes; ) {
                long readable = Span.readableBytes(lease, address + at, bytes - at);
                if (readable == 0) {
                    hasHoles = true;
                    at += holeBytes(lease, address + at, bytes - at);
                    continue;
                }
                if (count == runs.size()) {
                    runs.add(new Run());
                }
                Run run = runs.get(count++);
                run.part = part;
                run.offset = at;
                run.span.resolve(lease, what, address + at, readable, false);
                at += readable;
            }
        }
        runs.size(count);
        if (palette != null) {
            palette.resolve(
                    lease,
                    what,
                    Limits.offset(what, texture.paletteAddress(), Encodings.paletteStart(texture)),
                    Encodings.paletteBytes(texture),
                    false);
        }
    }

    /** Returns the distance to the next range, or to the end of a protected one. */
    private static long holeBytes(Lease lease, long address, long limit) {
        Range here = lease.find(address);
        Range next = here == null ? lease.firstIn(address, address + limit) : null;
        return Math.min(limit, here != null ? here.end() - address : next != null ? next.address() - address : limit);
    }

    /** Refuses holes in these rectangles of level 0, or anywhere if there are none. */
    void checkMapped(Lease lease, String what, @Nullable LongArrayList rects) {
        for (int part = 0; rects == null && part < parts(); part++) {
            required.resolve(lease, what, address(part), texture.sizeBytes(Parts.level(texture, part)), false);
        }
        LevelRows rows = LevelRows.of(texture, 0);
        for (int i = 0; rects != null && i < rects.size(); i++) {
            long rect = rects.getLong(i);
            int left = column(Rects.left(rect));
            int right = column(Rects.right(rect) - 1);
            int top = row(Rects.top(rect));
            int bottom = row(Rects.bottom(rect) - 1);
            long start = rows.startInRow(left, top);
            for (long row = top / rows.tileHeight(); row <= bottom / rows.tileHeight(); row++) {
                required.resolve(
                        lease,
                        what,
                        address(0) + row * texture.pitchBytes(0) + start,
                        rows.endInRow(right, bottom) - start,
                        false);
            }
        }
    }

    private int column(int x) {
        return Math.min(x, texture.dataWidth(0) - 1) / Encodings.elementWidth(texture);
    }

    private int row(int y) {
        return Math.min(y, texture.dataHeight(0) - 1) / Encodings.elementHeight(texture);
    }
}
