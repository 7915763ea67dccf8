package dev.drawbridge.memory.internal;

import static dev.drawbridge.memory.internal.Addresses.below;

import dev.drawbridge.memory.internal.SpanTree.Node;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Finds the spans whose ranges were added, removed or replaced between two leases. It merges the two trees in address
 * order and steps over each subtree that they share, so it costs O(changes · log ranges). Single-threaded.
 */
public final class LeaseDiff {
    /** An in-order walk: next comes all of {@code subtree}, then each parent's own range and its right subtree. */
    private static final class Cursor {
        private final ArrayDeque<Node<Range>> parents = new ArrayDeque<>(3);
        private @Nullable Node<Range> subtree;

        private Cursor(@Nullable Node<Range> subtree) {
            this.subtree = subtree;
        }

        private void descend() {
            if (subtree != null) {
                parents.push(subtree);
                subtree = subtree.left;
            }
        }

        private Node<Range> take() {
            Node<Range> node = parents.pop();
            subtree = node.right;
            return node;
        }
    }

    private final boolean skipsShared;
    private long spanStart;
    private long spanEnd;
    private long steps;

    private LeaseDiff(boolean skipsShared) {
        this.skipsShared = skipsShared;
    }

    /** Returns the diff that costs only what changed. */
    public static LeaseDiff skippingShared() {
        return new LeaseDiff(true);
    }

    /** Returns a diff that visits every range: the baseline for benchmarks. */
    public static LeaseDiff linear() {
        return new LeaseDiff(false);
    }

    /** Reports the extents of the ranges that only one of the leases has: ascending, and joined where they touch. */
    public void compare(Lease before, Lease after, SpanSink changed) {
        spanStart = spanEnd;
        compare(before.tree().root(), after.tree().root(), changed);
        flush(changed);
    }

    /** Returns the work done by all comparisons so far, in nodes entered, left or skipped. */
    public long steps() {
        return steps;
    }

    /** Mostly a path was copied and kept its shape; only below a node that moved must the two sides be merged. */
    private void compare(@Nullable Node<Range> before, @Nullable Node<Range> after, SpanSink changed) {
        while (before != null && after != null && before.value == after.value) {
            steps++;
            if (mayDiffer(before.left, after.left)) {
                compare(before.left, after.left, changed);
            }
            if (!mayDiffer(before.right, after.right)) {
                return;
            }
            before = before.right;
            after = after.right;
        }
        Cursor older = new Cursor(before);
        Cursor newer = new Cursor(after);
        while (step(older, newer, changed)) {
            steps++;
        }
    }

    private boolean mayDiffer(@Nullable Node<Range> before, @Nullable Node<Range> after) {
        return before != after || (!skipsShared && before != null);
    }

    private boolean step(Cursor older, Cursor newer, SpanSink changed) {
        if (older.subtree != null || newer.subtree != null) {
            enterOrSkipSubtrees(older, newer);
            return true;
        }
        Node<Range> oldNext = older.parents.peek();
        Node<Range> newNext = newer.parents.peek();
        if (oldNext == null && newNext == null) {
            return false;
        }
        if (oldNext != null && newNext != null && oldNext.value == newNext.value) {
            older.take();
            newer.take();
        } else {
            boolean oldFirst = newNext == null || (oldNext != null && below(oldNext.address, newNext.address));
            add((oldFirst ? older : newer).take(), changed);
        }
        return true;
    }

    /** Only the taller side is entered, since the other may turn up whole inside it. */
    private void enterOrSkipSubtrees(Cursor older, Cursor newer) {
        if (!mayDiffer(older.subtree, newer.subtree)) {
            older.subtree = null;
            newer.subtree = null;
            return;
        }
        int taller = Node.height(older.subtree) - Node.height(newer.subtree);
        if (taller >= 0) {
            older.descend();
        }
        if (taller <= 0) {
            newer.descend();
        }
    }

    private void add(Node<Range> node, SpanSink changed) {
        if (spanStart == spanEnd || below(spanEnd, node.address)) {
            flush(changed);
            spanStart = node.address;
            spanEnd = node.end;
        } else {
            spanEnd = Addresses.max(spanEnd, node.end);
        }
    }

    private void flush(SpanSink changed) {
        if (spanStart != spanEnd) {
            changed.accept(spanStart, spanEnd);
        }
    }
}
