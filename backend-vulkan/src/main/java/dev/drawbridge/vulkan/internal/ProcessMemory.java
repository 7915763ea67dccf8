package dev.drawbridge.vulkan.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Asks Linux what kind of memory lies at an address. */
final class ProcessMemory {
    private static final Path MAPS = Path.of("/proc/self/maps");
    private static final List<String> SHARED_MEMORY = List.of("/dev/shm/", "/memfd:", "/SYSV", "/dev/zero");
    private static final int HEX = 16;

    private ProcessMemory() {}

    /** Says whether a range is all writable and backed by no file on disk. Where that cannot be asked, it says yes. */
    static boolean isPlain(long address, long bytes) {
        if (!Files.isReadable(MAPS)) {
            return true;
        }
        try (Stream<String> lines = Files.lines(MAPS, StandardCharsets.ISO_8859_1)) {
            return isPlain(lines.iterator(), address, address + bytes);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** Each line is {@code start-end rights offset device inode name}, by rising address. */
    private static boolean isPlain(Iterator<String> lines, long start, long end) {
        long checked = start;
        while (checked < end && lines.hasNext()) {
            String line = lines.next();
            int dash = line.indexOf('-');
            long areaEnd = Long.parseUnsignedLong(line, dash + 1, line.indexOf(' '), HEX);
            if (areaEnd > checked) {
                String[] fields = line.split(" +", 6);
                boolean noFile = fields[4].equals("0") || SHARED_MEMORY.stream().anyMatch(fields[5]::startsWith);
                if (Long.parseUnsignedLong(line, 0, dash, HEX) > checked || !fields[1].startsWith("rw") || !noFile) {
                    return false;
                }
                checked = areaEnd;
            }
        }
        return checked >= end;
    }
}
