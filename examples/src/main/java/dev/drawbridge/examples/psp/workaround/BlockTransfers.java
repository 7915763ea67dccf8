package dev.drawbridge.examples.psp.workaround;

import dev.drawbridge.Recorder;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.PspMemory;
import dev.drawbridge.examples.psp.chip.Registers;

/**
 * <b>The library lacks</b> a copy of a rectangle with two strides.
 *
 * <p>So a transfer goes row by row, unless its rows touch. Rows that the CPU has are copied by the CPU: games send
 * their palettes to VRAM this way, and {@link Palette} would have to wait for a copy on the GPU.
 */
public final class BlockTransfers {
    private static final int STRIDE_STEP = 8;

    private final PspMemory memory;
    private final Registers registers;
    private final Recorder recorder;

    public BlockTransfers(PspMemory memory, Registers registers, Recorder recorder) {
        this.memory = memory;
        this.registers = registers;
        this.recorder = recorder;
    }

    public void run(int pixelBytes) {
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
        if (fromPitch == rowBytes && toPitch == rowBytes) {
            copy(from, to, rows * rowBytes);
        } else {
            for (int row = 0; row < rows; row++) {
                copy(from + row * fromPitch, to + row * toPitch, rowBytes);
            }
        }
    }

    /** Only the library's copy reads all before it writes, which matters within one array. */
    private void copy(int from, int to, int bytes) {
        if (memory.words(from) == memory.words(to) || memory.guest().isGpuOwned(from, bytes)) {
            recorder.copy(from, to, bytes);
        } else {
            memory.copy(from, to, bytes);
            memory.guest().written(to, bytes);
        }
    }
}
