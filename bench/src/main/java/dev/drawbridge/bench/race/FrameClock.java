package dev.drawbridge.bench.race;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Recorder;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.HostBlock;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Ends a device's frames. While it is timing, it also waits for each and notes what it took, by both clocks. */
final class FrameClock {
    private final GuestMemory memory;
    private final Drawbridge bridge;
    private final Recorder recorder;
    private final HostBlock stamps;
    private final List<Double> frameMillis = new ArrayList<>();
    private final List<Double> gpuMillis = new ArrayList<>();
    private boolean timing;
    private long frames;
    private long beganNanos;

    FrameClock(GuestMemory memory, Drawbridge bridge) {
        this.memory = memory;
        this.bridge = bridge;
        recorder = bridge.recorder();
        stamps = memory.allocate(2 * Long.BYTES);
    }

    long endFrame() {
        frames++;
        if (!timing) {
            return recorder.endFrame();
        }
        recorder.timestamp(1);
        recorder.copyQueries(0, 2, stamps.address());
        recorder.hostReadBarrier(stamps.address(), stamps.sizeBytes());
        long ticket = recorder.endFrame();
        bridge.await(ticket);
        frameMillis.add((System.nanoTime() - beganNanos) / 1e6);
        memory.acquire(stamps.address(), stamps.sizeBytes());
        ByteBuffer ticks = stamps.bytes();
        gpuMillis.add(
                (ticks.getLong(Long.BYTES) - ticks.getLong(0)) * bridge.device().timestampTickNanos() / 1e6);
        beginFrame();
        return ticket;
    }

    long frames() {
        return frames;
    }

    void finish() {
        bridge.await(recorder.submit());
    }

    void startTiming() {
        frameMillis.clear();
        gpuMillis.clear();
        timing = true;
        beginFrame();
    }

    void stopTiming() {
        timing = false;
    }

    List<Double> frameMillis() {
        return List.copyOf(frameMillis);
    }

    List<Double> gpuMillis() {
        return List.copyOf(gpuMillis);
    }

    private void beginFrame() {
        beganNanos = System.nanoTime();
        recorder.timestamp(0);
    }
}
