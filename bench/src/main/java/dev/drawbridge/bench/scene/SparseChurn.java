package dev.drawbridge.bench.scene;

import dev.drawbridge.Access;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A sparse buffer over a pool of pages, which a plain mapping shows too.
 *
 * <p>Each frame rebinds some of the 526 bound pages, writes every page at one of its addresses, records a barrier, and
 * copies the page's end from both addresses for the host to check. Frames differ in which address is written, whether a
 * fill or a shader writes, and what stands before the barrier. The picture has a column for each page.
 */
final class SparseChurn implements Scene {
    private static final int PAGE_BYTES = 16 << 10;
    private static final int POOL_PAGES = 640;
    private static final int SLOTS = 1024;
    private static final int BOUND_PAGES = 526;
    private static final int REBINDS_PER_FRAME = 32;
    private static final int SAMPLE_BYTES = 256;

    private static final long POOL = 0x1000_0000L;
    private static final long SPARSE = 0x2000_0000L;
    private static final long SAMPLES = 0x3000_0000L;

    private static final int GROUP_WORDS = 64;
    private static final String STORE = """
            layout(local_size_x = %d) in;
            DB_PUSH_CONSTANTS Value { uint value; };
            DB_STORAGE(0) Page { uint words[]; };
            void main() { words[gl_GlobalInvocationID.x] = value; }
            """.formatted(GROUP_WORDS);

    private record Binding(int slot, int page) {
        long address(boolean sparse) {
            return sparse ? SPARSE + (long) slot * PAGE_BYTES : POOL + (long) page * PAGE_BYTES;
        }
    }

    private final GuestMemory memory;
    private final Drawbridge bridge;
    private final Recorder recorder;
    private final Program store;
    private final FencedRam pool;
    private final FencedRam samples;
    private final List<Binding> bindings = new ArrayList<>();
    private final List<Integer> freeSlots = numbersBelow(SLOTS);
    private final List<Integer> freePages = numbersBelow(POOL_PAGES);
    private final ByteBuffer constants = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final Random random = new Random(1);

    SparseChurn(GuestMemory memory, Drawbridge bridge) {
        this.memory = memory;
        this.bridge = bridge;
        recorder = bridge.recorder();
        store = bridge.computeProgram(STORE);
        pool = new FencedRam(memory, bridge, POOL, POOL_PAGES * PAGE_BYTES);
        samples = new FencedRam(memory, bridge, SAMPLES, 2 * BOUND_PAGES * SAMPLE_BYTES);
    }

    @Override
    public void recordFrame(int frame) {
        rebind();
        for (Binding binding : bindings) {
            write(binding.address(frame % 2 == 0), valueOf(binding, frame), frame / 2 % 2 == 1);
        }
        switch (frame % 5) {
            case 1 -> recorder.endCommandBuffer();
            case 2 -> recorder.submit();
            case 3 -> recorder.timestamp(0);
            default -> {}
        }
        recorder.barrier();
        for (int sample = 0; sample < 2 * BOUND_PAGES; sample++) {
            long end = bindings.get(sample / 2).address(sample % 2 == 0) + PAGE_BYTES;
            recorder.copy(end - SAMPLE_BYTES, SAMPLES + (long) sample * SAMPLE_BYTES, SAMPLE_BYTES);
        }
        recorder.hostReadBarrier(SAMPLES, 2 * BOUND_PAGES * SAMPLE_BYTES);
        bridge.await(recorder.endFrame());
        for (int word = 0; word < 2 * BOUND_PAGES * SAMPLE_BYTES / Integer.BYTES; word++) {
            samples.expect(word, valueOf(bindings.get(word * Integer.BYTES / (2 * SAMPLE_BYTES)), frame));
        }
    }

    @Override
    public Picture picture() {
        return samples.picture(2 * SAMPLE_BYTES / Integer.BYTES, BOUND_PAGES);
    }

    private void rebind() {
        for (int i = 0; i < REBINDS_PER_FRAME && !bindings.isEmpty(); i++) {
            Binding old = takeAny(bindings);
            memory.unmap(old.address(true), PAGE_BYTES);
            freeSlots.add(old.slot);
            freePages.add(old.page);
        }
        while (bindings.size() < BOUND_PAGES) {
            Binding next = new Binding(takeAny(freeSlots), takeAny(freePages));
            memory.map(
                    next.address(true), pool.backing(), (long) next.page * PAGE_BYTES, PAGE_BYTES, MappingKind.FENCED);
            bindings.add(next);
        }
    }

    private void write(long page, int value, boolean byShader) {
        if (byShader) {
            recorder.program(store);
            recorder.pushConstants(constants.putInt(0, value));
            recorder.storage(0, page, PAGE_BYTES, Access.READ_WRITE);
            recorder.dispatch(PAGE_BYTES / Integer.BYTES / GROUP_WORDS, 1, 1);
        } else {
            recorder.fill(page, PAGE_BYTES, value);
        }
    }

    /** Differs between any two slots, and between neighbouring frames. */
    private static int valueOf(Binding binding, int frame) {
        return (frame * SLOTS + binding.slot + 1) * 0x9E37_79B1;
    }

    private <T> T takeAny(List<T> list) {
        return list.remove(random.nextInt(list.size()));
    }

    private static List<Integer> numbersBelow(int count) {
        return IntStream.range(0, count).boxed().collect(Collectors.toCollection(ArrayList::new));
    }
}
