package dev.drawbridge.memory.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/**
 * Asks Linux 6.7 or later which pages of native memory have been written. A {@code userfaultfd} write-protects them
 * asynchronously: the kernel itself lifts the protection at the first store, and {@code PAGEMAP_SCAN} lists the pages that
 * lack it and protects them again. That needs no privilege, thread or signal handler.
 */
final class PageScanner {
    private static final long CLOSED = -1;
    private static final long CURRENT_FOLDER = -100;
    private static final long CLOSE_ON_EXEC = 0x80000;

    // From linux/userfaultfd.h.
    private static final long USER_MODE_ONLY = 1;
    private static final long UFFDIO_API = 0xC018_AA3FL;
    private static final long API_VERSION = 0xAA;
    private static final long WP_UNPOPULATED = 1 << 13;
    private static final long WP_ASYNC = 1 << 15;
    private static final long UFFDIO_REGISTER = 0xC020_AA00L;
    private static final long MODE_WP = 2;

    // From linux/fs.h, with the fields of pm_scan_arg and page_region counted in words.
    private static final long PAGEMAP_SCAN = 0xC060_6610L;
    private static final long WP_MATCHING = 1;
    private static final long CHECK_WPASYNC = 2;
    private static final long PAGE_IS_WRITTEN = 2;
    private static final int SCAN_WORDS = 12;
    private static final int WALK_END = 4;
    private static final int REGION_WORDS = 3;

    private static final int MAX_REGIONS = 128;

    private final long address;
    private final long pageBytes = MemoryUtil.PAGE_SIZE;

    // The whole host pages of the backing. The others may hold anybody's bytes.
    private final long firstPage;
    private final long endOfPages;

    /** A request, and behind it the regions that a scan returns. */
    private final LongBuffer words = ByteBuffer.allocateDirect((SCAN_WORDS + MAX_REGIONS * REGION_WORDS) * Long.BYTES)
            .order(ByteOrder.nativeOrder())
            .asLongBuffer();

    private long faults = CLOSED;
    private long pagemap = CLOSED;
    private boolean refused;

    PageScanner(long address, long sizeBytes) {
        this.address = address;
        firstPage = Addresses.roundUp(address, pageBytes);
        endOfPages = (address + sizeBytes) & -pageBytes;
    }

    /**
     * Names, by their offsets, the pages that meet a span and may have been written since a scan last met them. False means
     * that the kernel cannot tell, now or until {@link #stop}.
     */
    boolean scan(long start, long end, SpanSink written) {
        long from = Math.max(firstPage, (address + start) & -pageBytes);
        long to = Math.min(endOfPages, Addresses.roundUp(address + end, pageBytes));
        if (refused || from >= to) {
            return false;
        }
        // Memory that has been mapped anew is no longer registered, and then shows as written.
        if (!(pagemap != CLOSED && list(from, to, written)) && !(register() && list(from, to, written))) {
            stop();
            refused = true;
            return false;
        }
        written.accept(start, from - address);
        written.accept(to - address, end);
        return true;
    }

    private boolean list(long from, long to, SpanSink written) {
        for (long at = from; at < to; at = words.get(WALK_END)) {
            long regions = MemoryUtil.memAddress0(words) + SCAN_WORDS * Long.BYTES;
            words.clear().put(SCAN_WORDS * Long.BYTES).put(WP_MATCHING | CHECK_WPASYNC);
            words.put(at).put(to).put(0).put(regions).put(MAX_REGIONS).put(0);
            words.put(0).put(PAGE_IS_WRITTEN).put(0).put(PAGE_IS_WRITTEN);
            long found = request(pagemap, PAGEMAP_SCAN);
            if (found < 0) {
                // It may have protected some pages before it failed.
                written.accept(at - address, to - address);
                return false;
            }
            for (int word = SCAN_WORDS; word < SCAN_WORDS + found * REGION_WORDS; word += REGION_WORDS) {
                written.accept(words.get(word) - address, words.get(word + 1) - address);
            }
        }
        return true;
    }

    private boolean register() {
        if (faults == CLOSED && !open()) {
            return false;
        }
        words.clear().put(firstPage).put(endOfPages - firstPage).put(MODE_WP).put(0);
        return request(faults, UFFDIO_REGISTER) == 0;
    }

    private boolean open() {
        faults = Linux.USERFAULTFD.call(CLOSE_ON_EXEC | USER_MODE_ONLY, 0, 0);
        words.clear().put(API_VERSION).put(WP_ASYNC | WP_UNPOPULATED).put(0);
        if (faults == CLOSED || request(faults, UFFDIO_API) != 0) {
            return false;
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long path = MemoryUtil.memAddress(stack.ASCII("/proc/self/pagemap"));
            pagemap = Linux.OPENAT.call(CURRENT_FOLDER, path, CLOSE_ON_EXEC);
        }
        return pagemap != CLOSED;
    }

    private long request(long file, long code) {
        return Linux.IOCTL.call(file, code, MemoryUtil.memAddress0(words));
    }

    /** Closes its files, which lifts all protection. The next scan starts afresh. */
    void stop() {
        faults = close(faults);
        pagemap = close(pagemap);
        refused = false;
    }

    private static long close(long file) {
        if (file != CLOSED) {
            long unused = Linux.CLOSE.call(file, 0, 0);
        }
        return CLOSED;
    }
}
