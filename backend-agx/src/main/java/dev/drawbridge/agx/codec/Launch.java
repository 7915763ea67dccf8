package dev.drawbridge.agx.codec;

import dev.drawbridge.agx.AgxLaunch;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The fields of a launch block. Mutable, so that encoding allocates nothing. */
public final class Launch implements AgxLaunch {

    /** Where the sizes come from. */
    public enum Mode {
        DIRECT(0),
        /** The grid's size is in memory. */
        INDIRECT_GRID(1),
        /** The work group's size is too. */
        INDIRECT(2);

        final int code;

        Mode(int code) {
            this.code = code;
        }
    }

    Mode mode = Mode.DIRECT;
    long program;
    int control;
    int template;
    long sizesAddress;
    final int[] threads = new int[3];
    final int[] local = new int[3];

    /** Makes a launch that no layout takes until it has been described. */
    public void reset() {
        program(-1, 0, 0);
        grid(0, 0, 0, 0, 0, 0);
    }

    @Override
    public void program(long address, int newControl, int newTemplate) {
        program = address;
        control = newControl;
        template = newTemplate;
    }

    @Override
    public void grid(int threadsX, int threadsY, int threadsZ, int localX, int localY, int localZ) {
        mode = Mode.DIRECT;
        threads[0] = threadsX;
        threads[1] = threadsY;
        threads[2] = threadsZ;
        local[0] = localX;
        local[1] = localY;
        local[2] = localZ;
    }

    public long programAddress() {
        return program;
    }

    @Override
    public String toString() {
        String grid = mode == Mode.DIRECT ? "threads " + axes(threads) : "sizes at 0x%x".formatted(sizesAddress);
        return "program 0x%x, control 0x%x, template 0x%x, %s%s"
                .formatted(program, control, template, grid, mode == Mode.INDIRECT ? "" : ", local " + axes(local));
    }

    private static String axes(int[] sizes) {
        return Arrays.stream(sizes).mapToObj(Integer::toUnsignedString).collect(Collectors.joining(" x "));
    }
}
