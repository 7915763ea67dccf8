package dev.drawbridge.bench.race;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.memory.GuestMemory;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Owns workers and their lanes, and runs them. */
final class Race implements AutoCloseable {
    static final int ROUNDS = 4;

    private static final Duration GPU_PATIENCE = Duration.ofSeconds(45);
    private static final Duration CPU_PATIENCE = Duration.ofMinutes(10);

    final String device;

    private final Duration time;
    private final Duration patience;
    private final Figures figures;
    private final List<Worker> workers = new ArrayList<>();
    private final List<Lane<?>> lanes = new ArrayList<>();
    private final List<Lane<?>> drills = new ArrayList<>();

    /** Finds the device that the settings choose, and puts it in the figures. */
    Race(Settings settings, Duration time, Figures figures) {
        this.time = time;
        this.figures = figures;
        try (Drawbridge bridge = Drawbridge.builder(GuestMemory.create())
                .options(settings.options())
                .open()) {
            device = bridge.device().name();
            patience = bridge.device().isHardware() ? GPU_PATIENCE : CPU_PATIENCE;
            figures.put("device", device);
            figures.put("driver", bridge.device().driver());
        }
        figures.put("java", Runtime.version().toString());
        figures.put("processors", Runtime.getRuntime().availableProcessors());
    }

    Worker newWorker(String... jvmFlags) {
        return newWorker(List.of(), jvmFlags);
    }

    /** The jars come first on its class path. */
    Worker newWorker(List<Path> jars, String... jvmFlags) {
        Worker worker = new Worker(patience, jars, jvmFlags);
        workers.add(worker);
        return worker;
    }

    <R extends Serializable> Lane<R> add(String name, Worker worker, Trial<R> trial) {
        Lane<R> lane = new Lane<>(name, worker, trial);
        lanes.add(lane);
        return lane;
    }

    /** Adds a trial that is only for warming up. It has the GPU to itself. */
    void drill(String name, Worker worker, Trial<?> trial) {
        drills.add(new Lane<>(name, worker, trial));
    }

    /** Spends a quarter of the time on warming up, all workers at once but for any drills, and the rest on the rounds. */
    void run() {
        long quarterNanos = time.toNanos() / 4;
        long drillNanos = drills.isEmpty() ? 0 : quarterNanos / 2;
        warmUp((quarterNanos - drillNanos) / 2);
        drills.forEach(drill -> drill.warmUp(drillNanos / drills.size()));
        warmUp((quarterNanos - drillNanos) / 2);
        long turnNanos = 3 * quarterNanos / ROUNDS / lanes.size();
        List<Lane<?>> order = new ArrayList<>(lanes);
        for (int round = 0; round < ROUNDS; round++) {
            order.forEach(lane -> lane.run(turnNanos));
            Collections.reverse(order);
        }
    }

    /**
     * Is for workers that can hold only one of their lanes ready. A heat has a lane of each, and is warmed up again
     * just before its rounds. A lane that overruns its share of the time loses its later rounds.
     */
    void runHeats(List<List<Lane<?>>> heats) {
        long fifthNanos = time.toNanos() / 5;
        atOnce(heats.stream().flatMap(List::stream).toList(), lane -> lane.warmUp(fifthNanos / heats.size()));
        for (List<Lane<?>> heat : heats) {
            atOnce(heat, lane -> lane.warmUp(fifthNanos / 4 / heats.size()));
            long laneNanos = fifthNanos * 15 / 4 / heats.size() / heat.size();
            List<Lane<?>> order = new ArrayList<>(heat);
            for (int round = 0; round < ROUNDS; round++) {
                order.stream()
                        .filter(lane -> lane.spentNanos() < laneNanos)
                        .forEach(lane -> lane.run(laneNanos / ROUNDS));
                Collections.reverse(order);
            }
        }
    }

    /** Has each worker take its own of some lanes in turn, all workers at once. */
    void atOnce(List<? extends Lane<?>> some, Consumer<Lane<?>> action) {
        workers.stream()
                .map(worker -> CompletableFuture.runAsync(
                        () -> some.stream()
                                .filter(lane -> lane.worker == worker)
                                .forEach(action),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** Ends the workers, and puts every failure in the figures. */
    @Override
    public void close() {
        for (Lane<?> lane : Stream.concat(lanes.stream(), drills.stream()).toList()) {
            String failure = lane.failure();
            if (failure != null) {
                figures.fail(lane.name, failure);
            }
        }
        List<CompletableFuture<Boolean>> ends =
                workers.stream().map(Worker::stop).toList();
        long unclean = ends.stream().filter(end -> !end.join()).count();
        if (unclean > 0) {
            figures.fail("exit", unclean + " of the JVMs crashed or hung while closing their devices");
        }
    }

    private void warmUp(long nanos) {
        atOnce(
                lanes,
                lane -> lane.warmUp(nanos
                        / lanes.stream()
                                .filter(other -> other.worker == lane.worker)
                                .count()));
    }
}
