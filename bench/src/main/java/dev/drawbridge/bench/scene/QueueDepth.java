package dev.drawbridge.bench.scene;

import dev.drawbridge.Access;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.GuestMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/**
 * Compute and render submits that share a queue: 32 of each in a frame, by turns, as deep as {@code batchesInFlight} lets
 * them go. The host checks each compute result a few submits later, while those are still running.
 * Each render submit draws one stripe of the picture, and has nothing to do with the compute work.
 */
final class QueueDepth implements Scene {
    private static final int RING = 32;

    /** How many pairs of submits the host stays behind. */
    private static final int LAG = 4;

    private static final int RESULT_WORDS = 64;
    private static final int RESULT_BYTES = RESULT_WORDS * Integer.BYTES;
    private static final int STRIPE_WIDTH = 8;
    private static final int WIDTH = RING * STRIPE_WIDTH;
    private static final int HEIGHT = 64;

    private static final long RESULTS = 0x1000_0000L;
    private static final long PIXELS = 0x2000_0000L;

    private static final String SEED = "DB_PUSH_CONSTANTS Submit { uint seed; };\n";
    private static final String ADVANCE = SEED + """
            layout(local_size_x = %d) in;
            DB_STORAGE(0) Result { uint words[]; };
            void main() { words[gl_LocalInvocationID.x] = words[gl_LocalInvocationID.x] * 31u + seed + gl_LocalInvocationID.x; }
            """.formatted(RESULT_WORDS);
    private static final String COVER = """
            void main() { gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex & 2) * 2 - 1, 0, 1); }
            """;
    private static final String SHADE = SEED + """
            DB_COLOR(0, uvec4, color);
            void main() { color = uvec4(seed + 2u * uint(dbPixel().y)); }
            """;

    private final GuestMemory memory;
    private final Drawbridge bridge;
    private final Recorder recorder;
    private final Program advance;
    private final Program stripe;
    private final FencedRam results;
    private final FencedRam pixels;
    private final Surface target = Surface.of(PIXELS, Format.R32_UINT, WIDTH, HEIGHT);
    private final ByteBuffer constants = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);

    private final long[] tickets = new long[RING];
    private final int[] seeds = new int[RING];
    private final int[] expected = new int[RING * RESULT_WORDS];

    QueueDepth(GuestMemory memory, Drawbridge bridge) {
        this.memory = memory;
        this.bridge = bridge;
        recorder = bridge.recorder();
        advance = bridge.computeProgram(ADVANCE);
        stripe = bridge.program(COVER, SHADE);
        results = new FencedRam(memory, bridge, RESULTS, RING * RESULT_BYTES);
        pixels = new FencedRam(memory, bridge, PIXELS, (int) target.sizeBytes());
    }

    @Override
    public void recordFrame(int frame) {
        for (int slot = 0; slot < RING; slot++) {
            seeds[slot] = Colors.mix(Colors.hue((frame * RING + slot) / 97.0), 0, 0.5);
            recordCompute(slot);
            tickets[slot] = recorder.submit();
            recordStripe(slot);
            if (slot < RING - 1) {
                recorder.submit();
            }
            check(Math.floorMod(slot - LAG, RING));
        }
        recorder.endFrame();
    }

    @Override
    public Picture picture() {
        IntStream.range(RING - LAG, RING).forEach(this::check);
        memory.acquire(PIXELS, target.sizeBytes());
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            pixels.expect(pixel, seeds[pixel % WIDTH / STRIPE_WIDTH] + 2 * (pixel / WIDTH));
        }
        return pixels.picture(WIDTH, HEIGHT);
    }

    private void recordCompute(int slot) {
        long address = RESULTS + (long) slot * RESULT_BYTES;
        recorder.resetState();
        recorder.program(advance);
        recorder.pushConstants(constants.putInt(0, seeds[slot]));
        recorder.storage(0, address, RESULT_BYTES, Access.READ_WRITE);
        recorder.dispatch(1, 1, 1);
        recorder.hostReadBarrier(address, RESULT_BYTES);
        for (int i = 0; i < RESULT_WORDS; i++) {
            expected[slot * RESULT_WORDS + i] = expected[slot * RESULT_WORDS + i] * 31 + seeds[slot] + i;
        }
    }

    private void recordStripe(int slot) {
        recorder.resetState();
        recorder.program(stripe);
        recorder.pushConstants(constants.putInt(0, seeds[slot]));
        recorder.colorTarget(0, target);
        recorder.scissor(slot * STRIPE_WIDTH, 0, STRIPE_WIDTH, HEIGHT);
        recorder.draw(Primitive.TRIANGLES, 0, 3);
    }

    private void check(int slot) {
        bridge.await(tickets[slot]);
        for (int word = slot * RESULT_WORDS; word < (slot + 1) * RESULT_WORDS; word++) {
            results.expect(word, expected[word]);
        }
    }
}
