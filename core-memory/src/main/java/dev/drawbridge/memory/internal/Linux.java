package dev.drawbridge.memory.internal;

import org.lwjgl.system.JNI;
import org.lwjgl.system.Platform;
import org.lwjgl.system.linux.DynamicLinkLoader;

/** The system calls of 64-bit Linux that Java lacks. On any other system they fail. */
enum Linux {
    CLOSE(3, 57),
    IOCTL(16, 29),
    MEMBARRIER(324, 283),
    OPENAT(257, 56),
    USERFAULTFD(323, 282);

    private static final long SYSCALL = findSyscall();

    private final int x86Number;
    private final int armNumber;

    Linux(int x86Number, int armNumber) {
        this.x86Number = x86Number;
        this.armNumber = armNumber;
    }

    /** Returns the call's result, or -1 if it failed. */
    @SuppressWarnings("UnsafeFinalization") // The numbers are no pointers.
    long call(long first, long second, long third) {
        if (SYSCALL == 0) {
            return -1;
        }
        long number = Platform.getArchitecture() == Platform.Architecture.X64 ? x86Number : armNumber;
        return JNI.invokePPPPP(number, first, second, third, SYSCALL);
    }

    private static long findSyscall() {
        try {
            Platform.Architecture processor = Platform.getArchitecture();
            boolean known = Platform.get() == Platform.LINUX
                    && (processor == Platform.Architecture.X64 || processor == Platform.Architecture.ARM64);
            return known
                    ? DynamicLinkLoader.dlsym(DynamicLinkLoader.ndlopen(0, DynamicLinkLoader.RTLD_LAZY), "syscall")
                    : 0;
        } catch (LinkageError noNatives) {
            return 0;
        }
    }
}
