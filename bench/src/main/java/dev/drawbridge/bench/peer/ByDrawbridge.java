package dev.drawbridge.bench.peer;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Options;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.Draws;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.bench.scene.Shape;
import dev.drawbridge.memory.GuestMemory;
import java.util.Arrays;
import java.util.Map;

/** The library as a contestant. */
public final class ByDrawbridge implements Contestant {
    private final Closer closer;
    private final Drawbridge bridge;
    private final Draws draws;
    private final long[] tickets = new long[FRAMES_IN_FLIGHT];
    private int oldest;

    public static Contestant open(DrawList list, long ramBytes, Options options) {
        return Closer.opening(closer -> new ByDrawbridge(list, ramBytes, options, closer));
    }

    private ByDrawbridge(DrawList list, long ramBytes, Options options, Closer closer) {
        this.closer = closer;
        NativeRam ram = new NativeRam(ramBytes);
        closer.add(ram::close);
        GuestMemory memory = GuestMemory.create();
        bridge = Drawbridge.builder(memory).options(options).open();
        closer.add(bridge::close);
        Arrays.fill(tickets, bridge.recorder().submit());
        draws = new Draws(memory, bridge, list, ram, this::endFrame);
    }

    @Override
    public boolean hasRoom() {
        return bridge.isComplete(tickets[oldest]);
    }

    @Override
    public void awaitRoom() {
        bridge.await(tickets[oldest]);
    }

    @Override
    public void draw(Shape shape, int frame) {
        draws.recordFrame(shape, frame);
    }

    @Override
    public void finish() {
        bridge.await(tickets[(oldest + FRAMES_IN_FLIGHT - 1) % FRAMES_IN_FLIGHT]);
    }

    @Override
    public Picture picture() {
        return draws.picture();
    }

    @Override
    public Map<String, Long> counters() {
        return bridge.totals().asMap();
    }

    @Override
    public void close() {
        closer.close();
    }

    private void endFrame() {
        tickets[oldest] = bridge.recorder().endFrame();
        oldest = (oldest + 1) % FRAMES_IN_FLIGHT;
    }
}
