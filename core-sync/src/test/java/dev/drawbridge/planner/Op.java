package dev.drawbridge.planner;

import dev.drawbridge.Rect;
import java.util.List;
import java.util.Map;

/** One thing that an encoder was told to do. */
sealed interface Op {
    record Barrier(int earlierWork) implements Op {}

    record Copy(Fakes.Buffer source, long sourceOffset, Fakes.Buffer destination, long offset, int bytes)
            implements Op {}

    record Fill(Fakes.Buffer buffer, long offset, int bytes, int pattern) implements Op {}

    /** A transfer whose values are not followed. */
    record Transfer(String name, List<Touch> touches) implements Op {}

    /** The masks have a bit for each slot. */
    record BeginPass(
            Map<Integer, Fakes.Image> attachments,
            Rect area,
            int clearedMask,
            int ownPixelMask,
            boolean ordersOwnPixels,
            int sampledMask)
            implements Op {}

    record AttachmentBarrier() implements Op {}

    record ClearAttachment(int slot, Rect rect) implements Op {}

    record EndPass() implements Op {}

    record Draw(Bound bound, boolean indexed, int first, int count, int baseVertex, int firstInstance, int instances)
            implements Op {}

    record Dispatch(Bound bound, int groups) implements Op {}
}
