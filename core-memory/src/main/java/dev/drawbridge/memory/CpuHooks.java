package dev.drawbridge.memory;

/**
 * What the guest's CPU calls at each store and load in one {@link Backing}, made to be inlined. Offsets are the backing's,
 * so aliases need nothing. Any number of threads may call them, beside {@link GuestMemory#written} for DMA.
 *
 * <p>A recompiler may emit the look-up itself, and call a hook only where its table's entry is not 0. The tables have an
 * entry for each page, at {@code offset >>> PAGE_SHIFT}. Never write to them, and read them with {@link
 * java.lang.invoke.VarHandle#getAcquire}, so that the JVM does not move the look-up. An access that may cross the edge
 * of a page must look at both.
 *
 * <p>Not for implementing.
 */
public interface CpuHooks {
    /** A page of the tables has 4 KiB. */
    int PAGE_SHIFT = 12;

    /**
     * Reports, after the store, that the CPU wrote exactly these bytes. In a page that no command has used it is one
     * look-up and a branch. In any other it takes no lock and no atomic operation, once the page has had its first store.
     *
     * @throws IllegalArgumentException if the bytes reach outside the backing's pages
     */
    void afterStore(long offset, int bytes);

    /**
     * {@linkplain GuestMemory#acquire Acquires} these bytes if the GPU owns any. In a page in which it owns none, this is
     * one look-up and a branch.
     *
     * @throws IllegalArgumentException if the bytes reach outside the backing's pages
     */
    void beforeLoad(long offset, int bytes);

    /** Returns the table that says where {@link #afterStore} is needed, always the same array. Look after the store. */
    byte[] storeTable();

    /** Returns the table that says where {@link #beforeLoad} is needed, always the same array. */
    byte[] loadTable();
}
