package dev.drawbridge.examples.psp.workaround;

import dev.drawbridge.Recorder;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.PixelFormat;
import dev.drawbridge.examples.psp.chip.PspMemory;
import dev.drawbridge.examples.psp.chip.Registers;
import dev.drawbridge.examples.psp.chip.TextureFormat;
import dev.drawbridge.examples.psp.shader.Slots;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * <b>The library lacks</b> a palette that is copied to the chip: given one address for all palettes, it would decode a
 * texture again after each load.
 *
 * <p>So the copy is kept here, and the library is given the address that it came from for as long as memory holds the
 * same bytes there. Loading a palette that the host GPU drew waits for the GPU.
 */
public final class Palette {
    /** For {@link #addressInMemory}. */
    static final int ONLY_ON_CHIP = -1;

    private static final int BYTES = 1024;
    private static final int BLOCK_BYTES = 32;

    private final PspMemory memory;
    private final Registers registers;
    private final Recorder recorder;

    private final int[] chip = new int[BYTES / Integer.BYTES];
    private final ByteBuffer uniforms = ByteBuffer.allocateDirect(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final IntBuffer uniformWords = uniforms.asIntBuffer();
    private int source;
    private boolean isBound;

    public Palette(PspMemory memory, Registers registers, Recorder recorder) {
        this.memory = memory;
        this.registers = registers;
        this.recorder = recorder;
    }

    /** A short load leaves the rest as it was. Games also load from address 0, to no effect. */
    public void load(int blocks) {
        int address = registers.address(Field.PALETTE_ADDRESS, Field.PALETTE_ADDRESS_TOP, 0);
        int bytes = Math.min(blocks * BLOCK_BYTES, BYTES);
        if (bytes > 0 && address != 0) {
            memory.acquire("the palette", address, bytes);
            for (int word = 0; word < bytes / Integer.BYTES; word++) {
                chip[word] = memory.read(address + word * Integer.BYTES, Integer.BYTES);
            }
            source = address;
            isBound = false;
        }
    }

    /** Returns where guest memory has the 16 or 256 entries from the start that the registers name. */
    public int addressInMemory(TextureFormat format) {
        int entryBytes = PixelFormat.of(registers.get(Field.PALETTE_FORMAT)).bytes;
        int offset = registers.get(Field.INDEX_START) * 16 * entryBytes % BYTES;
        int bytes = (format == TextureFormat.INDEX4 ? 16 : 256) * entryBytes;
        int address = source + offset;
        if (offset % bytes != 0
                || memory.bytesFrom(address) < bytes
                || memory.guest().isGpuOwned(address, bytes)) {
            return ONLY_ON_CHIP;
        }
        int onChip = offset / Integer.BYTES;
        int inMemory = PspMemory.index(address);
        int words = bytes / Integer.BYTES;
        boolean isSame = Arrays.equals(chip, onChip, onChip + words, memory.words(address), inMemory, inMemory + words);
        return isSame ? address : ONLY_ON_CHIP;
    }

    /** Gives the copy to a shader that looks entries up itself. */
    void bind() {
        if (!isBound) {
            uniformWords.put(0, chip);
            recorder.uniforms(Slots.PALETTE_UNIFORMS, uniforms);
            isBound = true;
        }
    }
}
