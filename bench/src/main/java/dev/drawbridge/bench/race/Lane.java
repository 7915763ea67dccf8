package dev.drawbridge.bench.race;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A trial on a worker, and the results of its rounds. After a failure it runs no more, and has no results. */
final class Lane<R extends Serializable> {
    final String name;
    final Worker worker;

    private final Trial<R> trial;
    private final List<R> rounds = new ArrayList<>();
    private @Nullable String failure;
    private long spentNanos;

    Lane(String name, Worker worker, Trial<R> trial) {
        this.name = name;
        this.worker = worker;
        this.trial = trial;
    }

    void warmUp(long nanos) {
        run(nanos);
        rounds.clear();
        spentNanos = 0;
    }

    void run(long nanos) {
        try {
            if (failure == null) {
                long start = System.nanoTime();
                rounds.add(worker.run(trial, nanos));
                spentNanos += System.nanoTime() - start;
            }
        } catch (IllegalStateException e) {
            fail(Objects.toString(e.getMessage()));
        }
    }

    void fail(String why) {
        failure = why;
        rounds.clear();
    }

    @Nullable
    String failure() {
        return failure;
    }

    long spentNanos() {
        return spentNanos;
    }

    /** By nearest rank, over the times of all rounds. */
    double percentile(Function<R, List<Double>> times, int percent) {
        List<Double> sorted =
                rounds.stream().map(times).flatMap(List::stream).sorted().toList();
        return sorted.isEmpty() ? Double.NaN : sorted.get((sorted.size() * percent + 99) / 100 - 1);
    }

    List<R> rounds() {
        return rounds;
    }

    /** Divides one total over all rounds by another, and each round's by its own. All are NaN after a failure. */
    Spread ratio(ToDoubleFunction<R> amount, ToDoubleFunction<R> per) {
        double[] each = rounds.stream()
                .mapToDouble(round -> amount.applyAsDouble(round) / per.applyAsDouble(round))
                .toArray();
        return new Spread(
                rounds.stream().mapToDouble(amount).sum()
                        / rounds.stream().mapToDouble(per).sum(),
                Arrays.stream(each).min().orElse(Double.NaN),
                Arrays.stream(each).max().orElse(Double.NaN));
    }
}
