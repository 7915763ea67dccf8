package dev.drawbridge.oracle;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Returns dice for one choice alone, so that a seed keeps its meaning when other choices are added. */
    static Dice named(long seed, String choice) {
        return new Dice(new SplittableRandom(seed).nextLong() ^ choice.hashCode());
    }

    int word() {
        return random.nextInt();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** Both ends are included. */
    int between(int min, int max) {
        return random.nextInt(min, max + 1);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Favours the end of a history, where collisions with open passes and unfinished batches are. */
    <T> T pickRecent(List<T> history) {
        int reach = percent(70) ? Math.min(4, history.size()) : history.size();
        return history.get(history.size() - 1 - below(reach));
    }

    <T extends Enum<T>> T pick(Class<T> type) {
        return pick(List.of(type.getEnumConstants()));
    }

    int oneOf(int... choices) {
        return choices[below(choices.length)];
    }

    <T extends Enum<T>> Set<T> someOf(Class<T> type, int chance) {
        Set<T> chosen = EnumSet.allOf(type);
        chosen.removeIf(unused -> !percent(chance));
        return chosen;
    }

    /** Returns equal data, or data that differs in one byte or in its size. */
    Data similar(Data data) {
        byte[] bytes = data.copy(percent(20) ? between(1, data.size() + 8) : data.size());
        if (percent(40)) {
            bytes[oneOf(0, bytes.length - 1, below(bytes.length))]++;
        }
        return new Data(bytes);
    }

    Data data(int sizeBytes) {
        byte[] bytes = new byte[sizeBytes];
        random.nextBytes(bytes);
        return new Data(bytes);
    }
}
