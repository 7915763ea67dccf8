package dev.drawbridge.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Blend;
import dev.drawbridge.Compare;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Stencil;
import dev.drawbridge.Winding;
import dev.drawbridge.format.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PipelineKeyTest {
    private final Random random = new Random(1);

    @Test
    void everyFieldComesBackAsItWasSet() throws IOException {
        PipelineKey key = new PipelineKey();
        for (int round = 0; round < 2000; round++) {
            List<Blend> blends = new ArrayList<>();
            for (int slot = 0; slot < Limits.COLOR_SLOTS; slot++) {
                blends.add(Blend.of(equation(), equation()).withWriteMask(random.nextInt(16)));
                key.blend(slot, blends.get(slot));
            }
            DepthStencil tests = DepthStencil.depth(any(Compare.values()), random.nextBoolean())
                    .withStencil(stencil(), stencil());
            Cull cull = any(Cull.values());
            Winding front = any(Winding.values());
            LogicOp op = any(LogicOp.values());
            boolean clamps = random.nextBoolean();
            key.depthStencil(tests);
            key.cull(cull, front);
            key.logicOp(op);
            key.depthClamp(clamps);

            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            key.write(new DataOutputStream(bytes));
            PipelineKey read = PipelineKey.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
            assertThat(read).isEqualTo(key).hasSameHashCodeAs(key);
            assertThat(List.of(read.depthStencil(), read.cull(), read.front(), read.logicOp(), read.depthClamp()))
                    .containsExactly(tests, cull, front, op, clamps);
            for (int slot = 0; slot < Limits.COLOR_SLOTS; slot++) {
                assertThat(read.blend(slot)).isEqualTo(blends.get(slot));
            }
            assertThat(read.depthStencil(tests)).as("a change").isFalse();
        }
    }

    private Blend.Equation equation() {
        return new Blend.Equation(any(Blend.Factor.values()), any(Blend.Op.values()), any(Blend.Factor.values()));
    }

    private Stencil stencil() {
        Stencil.Op[] ops = Stencil.Op.values();
        return new Stencil(
                any(Compare.values()), any(ops), any(ops), any(ops), random.nextInt(256), random.nextInt(256));
    }

    private <T> T any(T[] values) {
        return values[random.nextInt(values.length)];
    }
}
