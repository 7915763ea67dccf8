package dev.drawbridge.examples.psp.chip;

/** Where the registers say that each level of the texture lies. */
public final class TextureLevels {
    public static final int MAX_COUNT = 8;

    /** Strides are multiples of this, and a swizzled block is this wide. */
    public static final int BLOCK_BYTES = 16;

    public static final int BLOCK_ROWS = 8;

    private static final int MAX_SIDE = 512;
    private static final int DXT_SIDE = 4;

    private final Registers registers;

    public TextureLevels(Registers registers) {
        this.registers = registers;
    }

    public TextureFormat format() {
        return TextureFormat.of(registers.get(Field.TEXTURE_FORMAT));
    }

    public boolean isSwizzled() {
        return registers.is(Field.SWIZZLED) && !format().isCompressed();
    }

    public int count() {
        return registers.is(Field.USES_LEVELS) ? registers.get(Field.LAST_LEVEL) + 1 : 1;
    }

    /** Games leave levels that they never reach at address 0. The level before stands in for them. */
    public int address(int level) {
        int address = registers.address(Field.LEVEL_ADDRESS, Field.LEVEL_ADDRESS_TOP, level);
        return address == 0 && level > 0 ? address(level - 1) : address;
    }

    /** A larger size scales coordinates, but no more texels than this are ever read. */
    public int width(int level) {
        return Math.min(1 << registers.get(Field.LEVEL_WIDTH_LOG2, level), MAX_SIDE);
    }

    public int height(int level) {
        return Math.min(1 << registers.get(Field.LEVEL_HEIGHT_LOG2, level), MAX_SIDE);
    }

    /** Says whether each level is half the one before, as a host's must be. */
    public boolean halve() {
        boolean halve = Math.max(width(0), height(0)) >> (count() - 1) > 0;
        for (int level = 1; level < count(); level++) {
            halve &= width(level) == Math.max(1, width(0) >> level) && height(level) == Math.max(1, height(0) >> level);
        }
        return halve;
    }

    /** Returns how many rows of texels are stored together, as a row of blocks. */
    public int rowsInBand() {
        return format().isCompressed() ? DXT_SIDE : isSwizzled() ? BLOCK_ROWS : 1;
    }

    /** Returns the distance from one band to the next. It may be less than {@link #bandBytes}. */
    public int pitchBytes(int level) {
        int stride = registers.get(Field.LEVEL_STRIDE, level);
        return bytesOf(Math.max(1, stride / blockWidth()));
    }

    public int bandBytes(int level) {
        return bytesOf((width(level) - 1) / blockWidth() + 1);
    }

    public int sizeBytes(int level) {
        return (height(level) - 1) / rowsInBand() * pitchBytes(level) + bandBytes(level);
    }

    /** In texels. */
    public int blockWidth() {
        return format().isCompressed() ? DXT_SIDE : BLOCK_BYTES * Byte.SIZE / format().texelBits;
    }

    private int bytesOf(int blocks) {
        return blocks * blockWidth() * rowsInBand() * format().texelBits / Byte.SIZE;
    }
}
