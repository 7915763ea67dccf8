package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Leaves.PAGE_BYTES;
import static dev.drawbridge.memory.internal.Leaves.bytesInPage;
import static dev.drawbridge.memory.internal.Leaves.inPage;

import dev.drawbridge.memory.CpuHooks;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The hooks of one backing. Their stores wait here until the client <em>absorbs</em> them into the backing's reports.
 *
 * <p>A store in a <em>watched</em> page sets a mark for each of its bytes, then the page's entry, then the address space's
 * signal; the client clears them in the opposite order. Each is a byte of its own and is set without being read, so
 * neither side can undo what the other has not seen, and a hook needs no atomic operation.
 *
 * <p>A store elsewhere is dropped. It may still be in a store buffer as the client starts to watch its page and copies the
 * old value. So the client runs a {@link RemoteFence} in between: after that it sees the store, or the hook sees the entry.
 */
final class BackingHooks implements CpuHooks {
    /** The tables of this much take 32 MiB. */
    static final long MAX_BYTES = 64L << 30;

    // The entries of the store table.
    private static final byte UNWATCHED = 0;
    private static final byte CLEAN = 1;
    private static final byte MARKED = 2;

    private static final byte[] NO_MARKS = new byte[PAGE_BYTES];
    private static final byte[] ALL_MARKS = filled((byte) -1);
    private static final byte[] CLEAN_PAGES = filled(CLEAN);

    private static final VarHandle BYTE = MethodHandles.arrayElementVarHandle(byte[].class);
    private static final VarHandle PAGE = MethodHandles.arrayElementVarHandle(byte[][].class);
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.nativeOrder());
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final AddressSpace space;
    private final HostMemory backing;
    private final RemoteFence fence;
    private final byte[] storeTable;
    private final byte[] loadTable;
    private final byte[] signal;

    /** The marks of each page, or null until its first store. */
    private final byte[][] marks;

    /** The JIT cannot inline a handle that is no constant. Inlined, the allocation makes every hook twice as slow. */
    private final MethodHandle marksMaker = findMarksMaker();

    BackingHooks(AddressSpace space, HostMemory backing, RemoteFence fence) {
        this.space = space;
        this.backing = backing;
        this.fence = fence;
        storeTable = new byte[pageOf(backing.sizeBytes() - 1) + 1];
        loadTable = new byte[storeTable.length];
        marks = new byte[storeTable.length][];
        signal = space.epoch().hookSignal();
    }

    @Override
    public void afterStore(long offset, int bytes) {
        byte[] table = storeTable;
        if (!isInOnePage(table, offset, bytes)) {
            afterStoreAcrossPages(offset, bytes);
        } else if ((byte) BYTE.getOpaque(table, pageOf(offset)) != UNWATCHED) {
            mark(table, pageOf(offset), inPage(offset), bytes);
        }
    }

    @Override
    public void beforeLoad(long offset, int bytes) {
        byte[] table = loadTable;
        if (!isInOnePage(table, offset, bytes) || (byte) BYTE.getAcquire(table, pageOf(offset)) != 0) {
            acquireIfOwned(offset, bytes);
        }
    }

    @Override
    public byte[] storeTable() {
        return storeTable;
    }

    @Override
    public byte[] loadTable() {
        return loadTable;
    }

    private static boolean isInOnePage(byte[] table, long offset, int bytes) {
        return bytes > 0 && inPage(offset) <= PAGE_BYTES - bytes && offset >>> PAGE_SHIFT < table.length;
    }

    private void mark(byte[] table, int page, int start, int bytes) {
        byte[] signalled = signal;
        byte[] marked = marks[page];
        if (marked == null) {
            marked = newMarks(page);
        }
        // Whoever takes a mark must find the guest's store.
        VarHandle.releaseFence();
        fill(marked, start, bytes);
        BYTE.setRelease(table, page, MARKED);
        BYTE.setRelease(signalled, ReportEpoch.SIGNAL_INDEX, MARKED);
    }

    /** The size is mostly a constant, which leaves one store. */
    private static void fill(byte[] marked, int start, int bytes) {
        if (bytes == Integer.BYTES) {
            INT.set(marked, start, -1);
        } else if (bytes == 1) {
            marked[start] = -1;
        } else if (bytes == Short.BYTES) {
            SHORT.set(marked, start, (short) -1);
        } else if (bytes == Long.BYTES) {
            LONG.set(marked, start, -1L);
        } else {
            Arrays.fill(marked, start, start + bytes, (byte) -1);
        }
    }

    private byte[] newMarks(int page) {
        try {
            return (byte[]) marksMaker.invokeExact(marks, page);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    @SuppressWarnings("UnusedMethod") // It is what marksMaker calls.
    private static byte[] makeMarks(byte[][] marks, int page) {
        PAGE.compareAndSet(marks, page, (byte[]) null, new byte[PAGE_BYTES]);
        return (byte[]) PAGE.getAcquire(marks, page);
    }

    private static MethodHandle findMarksMaker() {
        try {
            MethodType type = MethodType.methodType(byte[].class, byte[][].class, int.class);
            return MethodHandles.lookup().findStatic(BackingHooks.class, "makeMarks", type);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("makeMarks", missing);
        }
    }

    private void afterStoreAcrossPages(long offset, int bytes) {
        backing.checkSpan("afterStore", offset, bytes);
        for (long at = offset, end = offset + bytes; at < end; at += bytesInPage(at, end)) {
            afterStore(at, bytesInPage(at, end));
        }
    }

    private void acquireIfOwned(long offset, int bytes) {
        backing.checkSpan("beforeLoad", offset, bytes);
        if (bytes > 0 && backing.ownership().intersectsUnreported(offset, offset + bytes)) {
            space.acquire(backing, offset, bytes);
        }
    }

    /** Tells whether every byte of a span is marked. For any thread. */
    boolean covers(long start, long end) {
        for (long at = start; at < end; at += bytesInPage(at, end)) {
            byte[] marked = (byte[]) PAGE.getAcquire(marks, pageOf(at));
            int limit = inPage(at) + bytesInPage(at, end);
            if (marked == null || nextUnlike(marked, ALL_MARKS, inPage(at), limit) < limit) {
                return false;
            }
        }
        return true;
    }

    /** Watches the pages that meet a non-empty span, and reports the stores that they have had. For the client. */
    void absorb(long start, long end) {
        int limit = pageOf(end - 1) + 1;
        for (int page = nextUnclean(pageOf(start), limit); page < limit; page = nextUnclean(page + 1, limit)) {
            if ((byte) BYTE.getAcquire(storeTable, page) == UNWATCHED) {
                watch((long) page << PAGE_SHIFT, end);
            } else {
                absorb(page);
            }
        }
    }

    /** Makes sure that no later store to a non-empty span is dropped. For the client. */
    void watch(long start, long end) {
        int grainPages = fence.grainBytes() >>> PAGE_SHIFT;
        int limit = Math.min(storeTable.length, (pageOf(end - 1) + grainPages) & -grainPages);
        boolean begun = false;
        for (int page = nextUnclean(pageOf(start) & -grainPages, limit);
                page < limit;
                page = nextUnclean(page + 1, limit)) {
            if (storeTable[page] == UNWATCHED) {
                BYTE.setVolatile(storeTable, page, CLEAN);
                begun = true;
            }
        }
        if (begun) {
            fence.action().run();
        }
    }

    /** Reports the stores in every page, and watches no new one. For the client. */
    void absorbAll() {
        for (int page = 0; page < storeTable.length; page++) {
            if ((byte) BYTE.getAcquire(storeTable, page) == MARKED) {
                absorb(page);
            }
        }
    }

    private void absorb(int page) {
        byte unused = (byte) BYTE.getAndSet(storeTable, page, CLEAN);
        byte[] marked = marks[page];
        long base = (long) page << PAGE_SHIFT;
        int limit = bytesInPage(base, backing.sizeBytes());
        for (int at = nextUnlike(marked, NO_MARKS, 0, limit); at < limit; ) {
            int runEnd = nextUnlike(marked, ALL_MARKS, at, limit);
            // A store whose marks this overwrites named no other bytes, and the report's fence comes before any read.
            Arrays.fill(marked, at, runEnd, (byte) 0);
            backing.reports().report(base + at, base + runEnd);
            at = nextUnlike(marked, NO_MARKS, runEnd, limit);
        }
    }

    /** Says in which pages of a leaf the GPU owns bytes, given those that have changed. For the client. */
    void publishOwned(long leaf, long pages, long changed) {
        int first = pageOf(Leaves.leafStart(leaf));
        for (long rest = changed; rest != 0; rest &= rest - 1) {
            int page = Long.numberOfTrailingZeros(rest);
            BYTE.setRelease(loadTable, first + page, (byte) (pages >>> page & 1));
        }
    }

    private int nextUnclean(int from, int limit) {
        for (int page = from; page < limit; page += CLEAN_PAGES.length) {
            int count = Math.min(limit - page, CLEAN_PAGES.length);
            int clean = Arrays.mismatch(storeTable, page, page + count, CLEAN_PAGES, 0, count);
            if (clean >= 0) {
                return page + clean;
            }
        }
        return limit;
    }

    private static int nextUnlike(byte[] marked, byte[] pattern, int from, int limit) {
        int alike = Arrays.mismatch(marked, from, limit, pattern, from, limit);
        return alike < 0 ? limit : from + alike;
    }

    private static int pageOf(long offset) {
        return (int) (offset >>> PAGE_SHIFT);
    }

    private static byte[] filled(byte value) {
        byte[] page = new byte[PAGE_BYTES];
        Arrays.fill(page, value);
        return page;
    }
}
