package dev.drawbridge.agx.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.agx.AgxDriver;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmitTest {
    private final List<ByteBuffer> submits = new ArrayList<>();
    private final SubmitEncoder encoder = new SubmitEncoder(
            64,
            () -> new AgxDriver.ComputeState(0x55, 3, 0x66, 0x77, 0x88),
            bytes -> submits.add(
                    ByteBuffer.allocate(bytes.remaining()).put(bytes).flip()));

    @Test
    void writesThePublishedLayoutAndReadsItBack() {
        encoder.compute(0, 0x1122, 0x3344, 5, 16);
        encoder.render(0, 1, LongArrayList.of(0xA0, 0xB0), ByteBuffer.wrap(new byte[] {1, 2, 3, 4, 5, 6, 7, 8}));
        encoder.submit();
        assertThat(HexFormat.of().formatHex(submits.get(0).array()))
                .isEqualTo("01004000ffffffff" + "0000000003000000" + "2211000000000000" + "4433000000000000"
                        + "5500000000000000" + "6600000077000000" + "8800000000000000" + "00".repeat(8)
                        + "0500000010000000"
                        + "03001800ffffffff" + "a000000000000000" + "b000000000000000" + "0000000000000000"
                        + "00000800ffff0100" + "0102030405060708");
        assertThat(SubmitDecoder.decode(submits.get(0), 64))
                .containsExactly(
                        new KernelCommand.Compute(0xFFFF, 0xFFFF, 0x1122, 0x3344, 5, 16),
                        new KernelCommand.Attachments("fragment", List.of(new KernelCommand.Attachment(0xA0, 0xB0))),
                        new KernelCommand.Render(0xFFFF, 1, ByteBuffer.wrap(new byte[] {1, 2, 3, 4, 5, 6, 7, 8})));
    }

    @Test
    void splitsAtTheLimitAndSendsNothingEmpty() {
        for (int i = 0; i < 128; i++) {
            encoder.compute(0, 0, 0, 0, 0);
        }
        encoder.submit();
        assertThat(submits)
                .hasSize(2)
                .allSatisfy(
                        submit -> assertThat(SubmitDecoder.decode(submit, 64)).hasSize(64));
    }

    @Test
    void aShortPayloadIsFilledWithZeros() {
        assertThat(decode("01001000ffff0000 0000000000000000 4000000000000000"))
                .containsExactly(new KernelCommand.Compute(0xFFFF, 0, 0x40, 0, 0, 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                 | it has 0 render and compute commands
            00000000ffffffff 00000000ffffffff 00000000ffffffff | outside the limit of 1 to 2
            00000000ffffffff 010040                            | at byte 8: a header needs 8 bytes, but 3 are left
            01004000ffffffff 00                                | a payload needs 64 bytes
            09000000ffffffff                                   | no command of type 9
            030000000000ffff                                   | cannot wait
            03000100ffffffff 00                                | no whole number of attachments
            000000000100ffff                                   | vdm_barrier waits for 1 commands, but only 0
            00000000ffffffff 00000000ffff0100                  | cdm_barrier waits for 1 commands, but only 0
            01000400ffffffff 01000000                          | the flags 0x1
            """)
    void namesTheDamage(String hex, String fault) {
        assertThatThrownBy(() -> decode(hex))
                .isInstanceOf(DamagedStreamException.class)
                .hasMessageContaining(fault);
    }

    private static List<KernelCommand> decode(String hex) {
        return SubmitDecoder.decode(ByteBuffer.wrap(HexFormat.of().parseHex(hex.replace(" ", ""))), 2);
    }
}
