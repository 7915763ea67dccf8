package dev.drawbridge.memory.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The imports that the table hands out, by address. They never overlap. */
final class LiveImports<T> {
    private final ImportBudget<T> budget;

    /** Those made since the last refresh. */
    private final Set<HostImport<T>> pending = new LinkedHashSet<>();

    private SpanTree<HostImport<T>> tree = new SpanTree<>();
    private @Nullable HostImport<T> lastHit;
    private long count;
    private long evictions;

    LiveImports(ImportBudget<T> budget) {
        this.budget = budget;
    }

    long count() {
        return count;
    }

    long evictions() {
        return evictions;
    }

    SpanTree<HostImport<T>> tree() {
        return tree;
    }

    @Nullable
    HostImport<T> covering(long address, long bytes) {
        HostImport<T> hit = lastHit;
        if (hit != null && hit.covers(address, bytes)) {
            return hit;
        }
        hit = tree.find(address);
        if (hit == null || !hit.covers(address, bytes)) {
            return null;
        }
        lastHit = hit;
        return hit;
    }

    /** Adds an import, and retires those that it meets. */
    void add(HostImport<T> made) {
        retireIn(made.address(), made.end());
        tree = tree.with(made);
        count++;
        pending.add(made);
        budget.add(made);
    }

    List<HostImport<T>> takePending() {
        if (pending.isEmpty()) {
            return List.of();
        }
        List<HostImport<T>> taken = List.copyOf(pending);
        taken.forEach(pending::remove); // clear() would cost the set's largest size ever.
        return taken;
    }

    void retireIn(long start, long end) {
        for (HostImport<T> next = tree.firstIn(start, end); next != null; next = tree.firstIn(next.end(), end)) {
            retire(next);
        }
    }

    void retire(HostImport<T> stale) {
        tree = tree.without(stale);
        count--;
        pending.remove(stale);
        lastHit = null;
        budget.retire(stale);
    }

    /** Destroys the least recently used imports that no batch uses, until this many more bytes fit. */
    void evictFor(long bytes) {
        for (HostImport<T> victim = budget.victimFor(bytes); victim != null; victim = budget.victimFor(bytes)) {
            retire(victim);
            evictions++;
            budget.reap();
        }
    }
}
