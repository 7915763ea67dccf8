package dev.drawbridge.bench.race;

import dev.drawbridge.Access;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Recorder;
import dev.drawbridge.bench.peer.NativeRam;
import dev.drawbridge.bench.peer.VideoMemory;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.HostBlock;
import dev.drawbridge.memory.MappingKind;
import java.io.IOException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Maps a great deal, has the GPU read a little of it in ranges far apart, and sees what memory that took. */
record MemoryTrial(Settings settings, MappingKind kind, long mappedBytes, int ranges)
        implements Trial<MemoryTrial.Growth> {
    static final int RANGE_BYTES = 1 << 20;

    /** Make the Java heap resident from the start, so that its shrinking cannot hide native memory. */
    static final List<String> JVM_FLAGS = List.of("-Xms384m", "-Xmx384m", "-XX:+AlwaysPreTouch");

    private static final int FRAMES = 4;
    private static final String ADD_LAST_WORD = """
            layout(local_size_x = 1) in;
            readonly DB_STORAGE(0) Range { uint words[]; };
            DB_STORAGE(1) Sum { uint sum; };
            void main() { sum += words[%d]; }
            """.formatted(RANGE_BYTES / Integer.BYTES - 1);

    /** In bytes. The heap is what is live in it. */
    record Growth(long resident, long heap, long video) implements Serializable {
        Growth since(Growth before) {
            return new Growth(resident - before.resident, heap - before.heap, video - before.video);
        }
    }

    @Override
    public Growth run(Held held, long nanos) throws IOException {
        GuestMemory memory = GuestMemory.create();
        try (NativeRam ram = new NativeRam(mappedBytes);
                Drawbridge bridge =
                        Drawbridge.builder(memory).options(settings.options()).open();
                VideoMemory video = VideoMemory.of(bridge.device().name())) {
            long spacing = mappedBytes / ranges;
            ByteBuffer data = ByteBuffer.allocate(RANGE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            for (int range = 0; range < ranges; range++) {
                ram.store(range * spacing, data.putInt(RANGE_BYTES - Integer.BYTES, range + 1));
            }
            Recorder recorder = bridge.recorder();
            HostBlock sum = memory.allocate(Integer.BYTES);
            recorder.program(bridge.computeProgram(ADD_LAST_WORD));
            recorder.storage(1, sum.address(), Integer.BYTES, Access.READ_WRITE);
            // Once on zeros, so that the shader compiler's memory is not counted.
            recorder.storage(0, memory.allocate(RANGE_BYTES).address(), RANGE_BYTES, Access.READ);
            recorder.dispatch(1, 1, 1);
            bridge.await(recorder.endFrame());

            Growth before = inUse(video);
            memory.map(0, ram.backing(), 0, mappedBytes, kind);
            for (int frame = 0; frame < FRAMES; frame++) {
                for (int range = 0; range < ranges; range++) {
                    recorder.storage(0, range * spacing, RANGE_BYTES, Access.READ);
                    recorder.dispatch(1, 1, 1);
                }
                recorder.endFrame();
            }
            memory.acquire(sum.address(), Integer.BYTES);
            if (sum.bytes().getInt(0) != FRAMES * ranges * (ranges + 1) / 2) {
                throw new IllegalStateException("the GPU read the wrong words");
            }
            return inUse(video).since(before);
        }
    }

    private static Growth inUse(VideoMemory video) throws IOException {
        ManagementFactory.getMemoryMXBean().gc();
        String resident = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .findFirst()
                .orElseThrow();
        return new Growth(
                Long.parseLong(resident.replaceAll("\\D", "")) << 10,
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                video.usedBytes());
    }
}
