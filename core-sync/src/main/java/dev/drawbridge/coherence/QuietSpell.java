package dev.drawbridge.coherence;

import dev.drawbridge.spi.Span;

/**
 * A time in which nothing has happened to some backings, and nothing has left the device. What was found out about their
 * bytes during it still holds.
 */
public final class QuietSpell {
    /** Each costs every draw a check. With more, the spell is over. */
    private static final int MAX_BACKINGS = 8;

    private static final long OVER = -1;

    private final MemoryBudget budget;
    private final BackingState[] backings = new BackingState[MAX_BACKINGS];
    private final long[] stamps = new long[MAX_BACKINGS];
    private int count;
    private long removals = OVER;
    private long number;

    QuietSpell(MemoryBudget budget) {
        this.budget = budget;
    }

    public boolean lasts() {
        boolean lasts = removals == budget.removals;
        for (int i = 0; lasts && i < count; i++) {
            lasts = backings[i].stamp() == stamps[i];
        }
        return lasts;
    }

    /** Tells this spell from all earlier ones. */
    public long number() {
        return number;
    }

    /** Begins a spell that watches nothing yet. */
    public void begin() {
        number++;
        count = 0;
        removals = budget.removals;
    }

    public void end() {
        removals = OVER;
    }

    /** Comes before the span is collected. */
    public void watch(Span span) {
        for (int extent = 0; extent < span.extents(); extent++) {
            watch(BackingState.of(span.backing(extent)));
        }
    }

    private void watch(BackingState backing) {
        for (int i = 0; i < count; i++) {
            if (backings[i] == backing) {
                return;
            }
        }
        if (count == MAX_BACKINGS) {
            end();
            return;
        }
        if (backings[count] != backing) {
            backings[count] = backing;
        }
        stamps[count++] = backing.stamp();
    }
}
