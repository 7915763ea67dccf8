package dev.drawbridge.bench.peer;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.Surface;
import dev.drawbridge.bench.scene.DrawList;
import dev.drawbridge.bench.scene.DrawRecorder;
import dev.drawbridge.bench.scene.DrawScript;
import dev.drawbridge.bench.scene.Picture;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.HostBlock;
import java.util.Arrays;
import java.util.Map;

/** The library as a contestant. */
public final class ByDrawbridge implements Contestant {
    private final Closer closer;
    private final Drawbridge bridge;
    private final GuestMemory memory = GuestMemory.create();
    private final HostBlock pixels;
    private final DrawRecorder draws;
    private final long[] tickets = new long[FRAMES_IN_FLIGHT];
    private int oldest;

    public static Contestant open(DrawList list, long ramBytes, Options options) {
        return Closer.opening(closer -> new ByDrawbridge(list, ramBytes, options, closer));
    }

    private ByDrawbridge(DrawList list, long ramBytes, Options options, Closer closer) {
        this.closer = closer;
        NativeRam ram = new NativeRam(ramBytes);
        closer.add(ram::close);
        bridge = Drawbridge.builder(memory).options(options).open();
        closer.add(bridge::close);
        Arrays.fill(tickets, bridge.recorder().submit());
        pixels = memory.allocate((long) DrawList.SIDE * DrawList.SIDE * Integer.BYTES);
        Surface target = Surface.of(pixels.address(), Format.RGBA8_UNORM, DrawList.SIDE, DrawList.SIDE);
        draws = new DrawRecorder(memory, bridge, list, ram, target);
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
    public void draw(DrawScript script, int frame) {
        draws.record(script, frame);
        bridge.recorder().resetState();
        tickets[oldest] = bridge.recorder().endFrame();
        oldest = (oldest + 1) % FRAMES_IN_FLIGHT;
    }

    @Override
    public boolean hasSettled() {
        return bridge.isComplete(newestTicket());
    }

    @Override
    public void finish() {
        bridge.await(newestTicket());
    }

    @Override
    public Picture picture() {
        memory.acquire(pixels.address(), pixels.sizeBytes());
        return DrawList.picture(pixels.bytes());
    }

    @Override
    public Map<String, Long> counters() {
        return bridge.totals().asMap();
    }

    @Override
    public void close() {
        closer.close();
    }

    private long newestTicket() {
        return tickets[(oldest + FRAMES_IN_FLIGHT - 1) % FRAMES_IN_FLIGHT];
    }
}
