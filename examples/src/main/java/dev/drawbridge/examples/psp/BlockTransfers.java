package dev.drawbridge.examples.psp;

import dev.drawbridge.Recorder;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.PspMemory;
import dev.drawbridge.examples.psp.chip.Registers;

/** Copies the rectangle that the transfer registers describe. */
final class BlockTransfers {
    private static final int STRIDE_STEP = 8;

    private final PspMemory memory;
    private final Registers registers;
    private final Recorder recorder;

    BlockTransfers(PspMemory memory, Registers registers, Recorder recorder) {
        this.memory = memory;
        this.registers = registers;
        this.recorder = recorder;
    }

    void run(int pixelBytes) {
        int fromPitch = (registers.get(Field.SOURCE_STRIDE) & -STRIDE_STEP) * pixelBytes;
        int from = registers.address(Field.SOURCE_ADDRESS, Field.SOURCE_ADDRESS_TOP, 0)
                + registers.get(Field.SOURCE_Y) * fromPitch
                + registers.get(Field.SOURCE_X) * pixelBytes;
        int toPitch = (registers.get(Field.DESTINATION_STRIDE) & -STRIDE_STEP) * pixelBytes;
        int to = registers.address(Field.DESTINATION_ADDRESS, Field.DESTINATION_ADDRESS_TOP, 0)
                + registers.get(Field.DESTINATION_Y) * toPitch
                + registers.get(Field.DESTINATION_X) * pixelBytes;
        int rowBytes = (registers.get(Field.TRANSFER_LAST_COLUMN) + 1) * pixelBytes;
        int rows = registers.get(Field.TRANSFER_LAST_ROW) + 1;

        memory.check("a transfer's source", from, (rows - 1L) * fromPitch + rowBytes);
        memory.check("a transfer's destination", to, (rows - 1L) * toPitch + rowBytes);
        recorder.copy(from, fromPitch, to, toPitch, rowBytes, rows);
    }
}
