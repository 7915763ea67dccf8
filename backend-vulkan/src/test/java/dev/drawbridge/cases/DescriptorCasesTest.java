package dev.drawbridge.cases;

import static dev.drawbridge.cases.Machine.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Surface;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A small descriptor pool runs out again and again, and none may be reset while a batch in flight still uses it. */
class DescriptorCasesTest {
    private static final int WIDTH = 200;
    private static final int DRAWS = 20_000;
    private static final int DRAWS_PER_BATCH = 1500;
    private static final int SPACING_BYTES = 256;

    @ParameterizedTest
    @EnumSource(names = {"HELD_BACK", "NO_SHORTCUTS"})
    void everyDrawSeesItsOwnBuffer(Configuration configuration) {
        try (Machine machine = new Machine(
                configuration, configuration.options().with(Option.DESCRIPTOR_SETS, 64), device -> device)) {
            long buffers = 0x1000_0000;
            ByteBuffer colors = Bytes.of(DRAWS * SPACING_BYTES);
            IntStream.range(0, DRAWS).forEach(i -> colors.putInt(i * SPACING_BYTES, i + 1));
            machine.map(buffers, colors);
            machine.map(A, Bytes.of(4 * DRAWS));
            machine.gpu.colorTarget(0, Surface.of(A, Format.RGBA8_UNORM, WIDTH, DRAWS / WIDTH));
            machine.use(Shader.STORED, 0, 0);
            for (int i = 0; i < DRAWS; i++) {
                // Sizes differ too, so that moving an offset cannot stand in for a new descriptor.
                machine.gpu.storage(0, buffers + (long) i * SPACING_BYTES, 4 + 4 * (i % 61), Access.READ);
                machine.gpu.scissor(i % WIDTH, i / WIDTH, 1, 1);
                machine.drawBetween(-1, 1);
                if (i % DRAWS_PER_BATCH == 0) {
                    machine.gpu.submit();
                }
            }

            assertThat(machine.read(A, 4 * DRAWS))
                    .isEqualTo(IntStream.rangeClosed(1, DRAWS).toArray());
            assertThat(machine.count(Counter.DESCRIPTOR_SETS)).isGreaterThan(100 * 64);
        }
    }
}
