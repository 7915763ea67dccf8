package dev.drawbridge.capture;

import dev.drawbridge.memory.MappingKind;
import dev.drawbridge.memory.internal.HostMemory;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.memory.internal.Range;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.ResolvedSurface;
import dev.drawbridge.spi.SampleGrid;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.SurfaceLayout;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings a replay's memory up to date, just before a command, in the mappings and bytes that the command uses. */
final class CapturedMemory {
    enum Use {
        READ,
        /** The command may write the bytes, and keeps those that it does not. */
        UPDATE,
        OVERWRITE
    }

    private record Part(CapturedBacking backing, long start, long end, boolean fenced, Use use) {}

    private final RecordWriter out;
    private final Engine engine;
    private final Mappings mappings = new Mappings();
    private final IdentityHashMap<HostMemory, CapturedBacking> backings = new IdentityHashMap<>();

    // Those with fenced bytes in use. Linked, so that walking one costs what it holds and not what it once held.
    private final Set<CapturedBacking> inOpenBatch = new LinkedHashSet<>();
    private final Set<CapturedBacking> inFlight = new LinkedHashSet<>();

    private final ByteBuffer scratch = ByteBuffer.allocate(64 << 10);

    /** What the command will have done, unless the engine refuses it. */
    private final List<Part> pending = new ArrayList<>();

    private final LongArrayList edges = new LongArrayList();
    private @Nullable Lease lease;
    private long banks;

    CapturedMemory(RecordWriter out, Engine engine) {
        this.out = out;
        this.engine = engine;
    }

    void begin(Lease current) {
        lease = current;
        pending.clear();
    }

    void use(Span span, Use use) {
        prepare(span, 0, span.bytes());
        useBytes(span, 0, span.bytes(), use);
    }

    void use(SurfaceBinding binding, long pixels, Use use) {
        long rect = SampleGrid.texels(pixels, binding.surface().samples());
        SurfaceLayout layout = ((ResolvedSurface) binding.source()).layout;
        if (prepare(binding.span(), layout.start(rect), layout.end(rect))
                && !binding.span().isFenced()) {
            return;
        }
        layout.runs(rect, edges);
        for (int i = 0; i < edges.size(); i += 2) {
            useBytes(binding.span(), edges.getLong(i), edges.getLong(i + 1), use);
        }
    }

    /** Maps a span and collects a part of it; says whether a replay has all of that part. */
    private boolean prepare(Span span, long from, long to) {
        map(span);
        boolean known = true;
        for (Part part : parts(span, from, to, Use.READ)) {
            part.backing.collect(part.start, part.end, engine);
            known &= part.backing.isKnown(part.start, part.end);
        }
        return known;
    }

    private void useBytes(Span span, long from, long to, Use use) {
        for (Part part : parts(span, from, to, use)) {
            if (use != Use.OVERWRITE) {
                part.backing.send(
                        part.start, part.end, scratch, (start, end) -> awaitIfInUse(part.backing, start, end));
            }
            if (part.fenced || use == Use.OVERWRITE) {
                pending.add(part);
            }
        }
    }

    private List<Part> parts(Span span, long from, long to, Use use) {
        List<Part> parts = new ArrayList<>(1);
        long offset = 0;
        for (int extent = 0; extent < span.extents(); extent++) {
            long start = span.start(extent) + Math.max(0, from - offset);
            long end = Math.min(span.end(extent), span.start(extent) + to - offset);
            if (start < end) {
                parts.add(new Part(of(span.backing(extent)), start, end, span.isFenced(), use));
            }
            offset += span.end(extent) - span.start(extent);
        }
        return parts;
    }

    /** The engine has taken the command. */
    void commit() {
        for (Part part : pending) {
            if (part.use != Use.READ) {
                part.backing.gpuWrote(part.start, part.end, part.fenced);
            }
            if (part.fenced) {
                part.backing.inOpenBatch.add(part.start, part.end);
                inOpenBatch.add(part.backing);
            }
        }
        pending.clear();
    }

    /** The emulator waited for one of its tickets before such a write. A replay's tickets differ, so it waits for all. */
    private void awaitIfInUse(CapturedBacking backing, long start, long end) {
        if (backing.inOpenBatch.intersects(start, end)) {
            out.begin(Tag.SUBMIT).end();
            submitted();
        }
        if (backing.inFlight.intersects(start, end)) {
            out.begin(Tag.AWAIT).end();
            drain(inFlight, used -> used.inFlight.clear());
        }
    }

    void submitted() {
        inFlight.addAll(inOpenBatch);
        drain(inOpenBatch, CapturedBacking::submitted);
    }

    private static void drain(Set<CapturedBacking> some, Consumer<CapturedBacking> action) {
        some.forEach(action);
        some.removeIf(any -> true); // clear() would cost the set's largest size ever.
    }

    void map(Span span) {
        for (long at = span.address(); Mappings.below(at - span.address(), span.bytes()); ) {
            Range range = Objects.requireNonNull(Objects.requireNonNull(lease).find(at));
            Mappings.Mapping wanted = inOneBank(range, at);
            Mappings.Mapping present = mappings.find(at);
            long end = present == null ? wanted.end() : Mappings.min(wanted.end(), present.end());
            if (present == null || !present.part(at, end).equals(wanted.part(at, end))) {
                unmap(wanted.address(), wanted.bytes());
                mappings.add(wanted);
                out.begin(Tag.MAP)
                        .number(wanted.address())
                        .number(wanted.bytes())
                        .number(wanted.bank())
                        .number(wanted.offset())
                        .name(wanted.fenced() ? MappingKind.FENCED : MappingKind.ORDERED)
                        .end();
                end = wanted.end();
            }

            at = end;
        }
    }

    /** Returns the part of a range that lies in the same bank as one of its addresses. */
    private Mappings.Mapping inOneBank(Range range, long address) {
        long base = range.address() - range.backingOffset();
        long bankStart = CapturedBacking.bankStart(address - base);
        long start = Math.max(bankStart, range.backingOffset());
        long end = Math.min(bankStart + CapturedBacking.BANK_BYTES, range.end() - base);
        return new Mappings.Mapping(
                base + start, base + end, of(range.backing()).bankAt(start), start - bankStart, range.fenced());
    }

    void unmap(long address, long bytes) {
        List<Mappings.Mapping> parts = mappings.within(address, address + bytes);
        if (!parts.isEmpty()) {
            parts.forEach(mappings::remove);
            out.begin(Tag.UNMAP).number(address).number(bytes).end();
        }
    }

    private CapturedBacking of(HostMemory memory) {
        return backings.computeIfAbsent(memory, unused -> new CapturedBacking(memory, out, () -> banks++));
    }

    Optional<CapturedBacking> ifUsed(HostMemory memory) {
        return Optional.ofNullable(backings.get(memory));
    }

    void gone(HostMemory memory) {
        CapturedBacking backing = backings.remove(memory);
        if (backing != null) {
            memory.unwatch();
            inOpenBatch.remove(backing);
            inFlight.remove(backing);
            backing.free();
        }
    }

    void close() {
        backings.keySet().forEach(HostMemory::unwatch);
        backings.clear();
        inOpenBatch.clear();
        inFlight.clear();
    }
}
