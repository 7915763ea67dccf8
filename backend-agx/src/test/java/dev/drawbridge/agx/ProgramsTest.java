package dev.drawbridge.agx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Counter;
import dev.drawbridge.Linkage;
import dev.drawbridge.ShaderException;
import dev.drawbridge.SlotKind;
import dev.drawbridge.agx.codec.Chip;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/** Shaders go to the driver unread. */
class ProgramsTest {
    @Test
    void aLinkageIsRefusedByName() {
        try (Rig rig = new Rig(Chip.G13G)) {
            assertThatThrownBy(
                            () -> rig.gpu.computeProgram(ByteBuffer.allocate(20), Linkage.DEFAULT.withConstant(0, 1)))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContainingAll("linkage", "agx");
        }
    }

    @Test
    void aProgramFromTheBackgroundCanBeDispatched() {
        try (Rig rig = new Rig(Chip.G13G)) {
            rig.gpu
                    .recorder()
                    .program(
                            rig.gpu.computeProgramInBackground("void main() {}").join());
            rig.gpu.recorder().dispatch(1, 1, 1);
            assertThat(rig.gpu.totals().get(Counter.DISPATCHES)).isOne();
        }
    }

    @Test
    void anySlotMayBeUsed() {
        try (Rig rig = new Rig(Chip.G13G)) {
            assertThat(rig.gpu
                            .computeProgram(ByteBuffer.allocate(20), Linkage.DEFAULT)
                            .slots(SlotKind.TEXTURE))
                    .isEqualTo(-1);
        }
    }
}
