package dev.drawbridge.cases;

import static dev.drawbridge.cases.Machine.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Surface;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A small descriptor pool runs out again and again, and none may be reset while a batch in flight still uses it. */
class DescriptorCasesTest {
    private static final int WIDTH = 200;
    private static final int BATCHES = 12;
    private static final int DESCRIPTOR_SETS = 16;
    private static final int SPACING_BYTES = 256;

    /** Validation would take a minute over the full number of draws, so it sees fewer. */
    @ParameterizedTest
    @CsvSource({"HELD_BACK,20000,false", "NO_SHORTCUTS,20000,false", "HELD_BACK,600,true"})
    void everyDrawSeesItsOwnBuffer(Configuration configuration, int draws, boolean validation) {
        Options options = configuration
                .options()
                .with(Option.DESCRIPTOR_SETS, DESCRIPTOR_SETS)
                .with(Option.VALIDATION, validation);
        try (Machine machine = new Machine(configuration, options, device -> device)) {
            long buffers = 0x1000_0000;
            ByteBuffer colors = Bytes.of(draws * SPACING_BYTES);
            IntStream.range(0, draws).forEach(i -> colors.putInt(i * SPACING_BYTES, i + 1));
            machine.map(buffers, colors);
            machine.map(A, Bytes.of(4 * draws));
            machine.gpu.colorTarget(0, Surface.of(A, Format.RGBA8_UNORM, WIDTH, draws / WIDTH));
            machine.use(Shader.STORED, 0, 0);
            for (int i = 0; i < draws; i++) {
                // Sizes differ too, so that moving an offset cannot stand in for a new descriptor.
                machine.gpu.storage(0, buffers + (long) i * SPACING_BYTES, 4 + 4 * (i % 61), Access.READ);
                machine.gpu.scissor(i % WIDTH, i / WIDTH, 1, 1);
                machine.drawBetween(-1, 1);
                if (i % (draws / BATCHES) == 0) {
                    machine.gpu.submit();
                }
            }

            assertThat(machine.read(A, 4 * draws))
                    .isEqualTo(IntStream.rangeClosed(1, draws).toArray());
            assertThat(machine.count(Counter.DESCRIPTOR_SETS)).isGreaterThan(10 * DESCRIPTOR_SETS);
        }
    }
}
