package dev.drawbridge.plan;

import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Tally;

/** Names the guest bytes behind a part of a buffer or image, for an explanation. The plan itself never knows them. */
@FunctionalInterface
public interface Origin {
    Origin NONE = (tally, cause, first, second) -> tally.note(cause);

    /** Tells a cause to the tally; the two numbers are a byte range's ends, or a rectangle and 0. */
    void note(Tally tally, Cause cause, long first, long second);
}
