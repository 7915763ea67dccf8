package dev.drawbridge.coherence;

import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One backing's mirrors, in order and disjoint. */
final class MirrorList {
    private final ObjectArrayList<Mirror> mirrors = new ObjectArrayList<>();
    private @Nullable Mirror lastFound;

    int size() {
        return mirrors.size();
    }

    Mirror get(int index) {
        return mirrors.get(index);
    }

    /** Returns the index of the first mirror that ends after an offset, or the size. */
    int firstEndingAfter(long offset) {
        int low = 0;
        int high = mirrors.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (mirrors.get(middle).end <= offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }

        return low;
    }

    @Nullable
    Mirror containing(long offset) {
        Mirror mirror = lastFound;
        if (mirror == null || offset < mirror.start || offset >= mirror.end) {
            int index = firstEndingAfter(offset);
            mirror = index < mirrors.size() && mirrors.get(index).start <= offset ? mirrors.get(index) : null;
            lastFound = mirror;
        }
        return mirror;
    }

    /** Returns a copy of the part of the list that meets a range. */
    List<Mirror> meeting(long start, long end) {
        List<Mirror> found = new ArrayList<>();
        for (int i = firstEndingAfter(start); i < mirrors.size() && mirrors.get(i).start < end; i++) {
            found.add(mirrors.get(i));
        }
        return found;
    }

    void add(Mirror mirror) {
        mirrors.add(firstEndingAfter(mirror.start), mirror);
    }

    void remove(Mirror mirror) {
        lastFound = null;
        mirrors.remove(firstEndingAfter(mirror.start));
    }
}
