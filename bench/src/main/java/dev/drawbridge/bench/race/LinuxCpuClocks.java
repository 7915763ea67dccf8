package dev.drawbridge.bench.race;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.linux.DynamicLinkLoader;

/** Linux's clocks of CPU time. They count nanoseconds, and reach the JVM's own threads, which Java's clocks do not. */
final class LinuxCpuClocks {
    private static final long CLOCK_GETTIME = DynamicLinkLoader.dlsym(
            DynamicLinkLoader.dlopen("libc.so.6", DynamicLinkLoader.RTLD_LAZY), "clock_gettime");
    private static final int PROCESS_CLOCK = 2;

    /** The kernel cuts names to 15 bytes. */
    private static final Pattern COMPILER = Pattern.compile("C[12] Compiler");

    /** A {@link Worker} starts all its compilers at once, and ends none. */
    private static final int[] COMPILER_CLOCKS = Arrays.stream(
                    Objects.requireNonNull(new File("/proc/self/task").listFiles()))
            .filter(LinuxCpuClocks::isCompiler)
            .mapToInt(thread -> threadClock(Integer.parseInt(thread.getName())))
            .toArray();

    private LinuxCpuClocks() {}

    static long processNanos() {
        return read(PROCESS_CLOCK);
    }

    static long compilerNanos() {
        long nanos = 0;
        for (int clock : COMPILER_CLOCKS) {
            nanos += read(clock);
        }
        return nanos;
    }

    /** Returns what {@code pthread_getcpuclockid} would. */
    private static int threadClock(int threadId) {
        return ~threadId << 3 | 6;
    }

    private static boolean isCompiler(File thread) {
        try {
            return COMPILER.matcher(Files.readString(thread.toPath().resolve("comm")))
                    .lookingAt();
        } catch (IOException threadHasEnded) {
            return false;
        }
    }

    /** Gives zero for a thread that has ended. */
    private static long read(int clock) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long time = stack.ncalloc(Long.BYTES, 2, Long.BYTES);
            JNI.invokePI(clock, time, CLOCK_GETTIME);
            return MemoryUtil.memGetLong(time) * 1_000_000_000 + MemoryUtil.memGetLong(time + Long.BYTES);
        }
    }
}
