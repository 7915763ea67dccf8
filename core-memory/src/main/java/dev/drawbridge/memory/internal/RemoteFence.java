package dev.drawbridge.memory.internal;

/**
 * Acts as a full fence on every other thread of the process, so that their hooks need none.
 *
 * @param grainBytes how much memory to start watching with one fence, a power of two: the dearer the fence, the more
 */
record RemoteFence(Runnable action, int grainBytes) {
    private static final int PRIVATE_EXPEDITED = 1 << 3;
    private static final int REGISTER_PRIVATE_EXPEDITED = 1 << 4;

    /** To list every stack, the JVM stops all threads at a point where their earlier stores are visible. */
    static final RemoteFence SAFEPOINT = new RemoteFence(Thread::getAllStackTraces, Leaves.LEAF_BYTES);

    static RemoteFence cheapest() {
        return Linux.MEMBARRIER.call(REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0
                ? new RemoteFence(RemoteFence::membarrier, Leaves.PAGE_BYTES)
                : SAFEPOINT;
    }

    private static void membarrier() {
        if (Linux.MEMBARRIER.call(PRIVATE_EXPEDITED, 0, 0) != 0) {
            SAFEPOINT.action.run();
        }
    }
}
