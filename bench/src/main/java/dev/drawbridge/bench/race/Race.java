package dev.drawbridge.bench.race;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.memory.GuestMemory;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
        Worker worker = new Worker(patience, jvmFlags);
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
        workers.stream()
                .map(worker ->
                        CompletableFuture.runAsync(() -> warmUp(worker, nanos), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private void warmUp(Worker worker, long nanos) {
        List<Lane<?>> own = lanes.stream().filter(lane -> lane.worker == worker).toList();
        own.forEach(lane -> lane.warmUp(nanos / own.size()));
    }
}
