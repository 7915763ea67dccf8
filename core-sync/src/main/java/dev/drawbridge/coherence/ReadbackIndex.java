package dev.drawbridge.coherence;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The readbacks of one backing by their range: a treap in which each node knows the last end below it. */
final class ReadbackIndex {
    private final ObjectArrayList<Readback> found = new ObjectArrayList<>();
    private @Nullable Node root;

    private static final class Node {
        final Readback readback;
        final long priority;

        @Nullable
        Node left;

        @Nullable
        Node right;

        long lastEnd;

        Node(Readback readback) {
            this.readback = readback;
            priority = HashCommon.murmurHash3(readback.serial);
            lastEnd = readback.end;
        }

        Node with(@Nullable Node newLeft, @Nullable Node newRight) {
            left = newLeft;
            right = newRight;
            lastEnd = Math.max(readback.end, Math.max(lastEndOf(left), lastEndOf(right)));
            return this;
        }

        boolean comesBefore(Readback other) {
            return readback.start != other.start ? readback.start < other.start : readback.serial < other.serial;
        }
    }

    void add(Readback readback) {
        root = adding(root, new Node(readback));
    }

    void remove(Readback readback) {
        root = removing(root, readback);
    }

    /** Returns those whose range meets this one, in a list that the next call reuses. */
    List<Readback> meeting(long start, long end) {
        found.clear();
        find(root, start, end);
        return found;
    }

    void withdraw(long start, long end) {
        meeting(start, end);
        for (int i = 0; i < found.size(); i++) {
            found.get(i).withdraw(start, end);
        }
    }

    void outdate(long start, long end) {
        meeting(start, end);
        for (int i = 0; i < found.size(); i++) {
            found.get(i).outdate(start, end);
        }
    }

    private void find(@Nullable Node from, long start, long end) {
        for (Node node = from; node != null && node.lastEnd > start; node = node.right) {
            find(node.left, start, end);
            if (node.readback.start >= end) {
                return;
            }
            if (node.readback.end > start) {
                found.add(node.readback);
            }
        }
    }

    private static Node adding(@Nullable Node node, Node added) {
        if (node == null) {
            return added;
        }
        if (node.comesBefore(added.readback)) {
            Node right = adding(node.right, added);
            return right.priority > node.priority
                    ? right.with(node.with(node.left, right.left), right.right)
                    : node.with(node.left, right);
        }
        Node left = adding(node.left, added);
        return left.priority > node.priority
                ? left.with(left.left, node.with(left.right, node.right))
                : node.with(left, node.right);
    }

    private static @Nullable Node removing(@Nullable Node node, Readback readback) {
        if (node == null) {
            return null;
        }
        if (node.readback.serial == readback.serial) {
            return joined(node.left, node.right);
        }
        return node.comesBefore(readback)
                ? node.with(node.left, removing(node.right, readback))
                : node.with(removing(node.left, readback), node.right);
    }

    private static @Nullable Node joined(@Nullable Node left, @Nullable Node right) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        return left.priority > right.priority
                ? left.with(left.left, joined(left.right, right))
                : right.with(joined(left, right.left), right.right);
    }

    private static long lastEndOf(@Nullable Node node) {
        return node == null ? 0 : node.lastEnd;
    }
}
