package dev.drawbridge.examples.psp.chip;

/** The matrices, column by column. One register names an element, and the next stores it and names the one after. */
public enum Matrix {
    BONES(0x2A, 256, 8 * 12),
    WORLD(0x3A, 352, 12),
    VIEW(0x3C, 364, 12),
    PROJECTION(0x3E, 376, 16),
    TEXTURE(0x40, 392, 12);

    public final int indexRegister;
    public final int dataRegister;

    /** Where it lies in {@link Registers#words}, after the registers. */
    public final int firstWord;

    public final int elements;

    Matrix(int indexRegister, int firstWord, int elements) {
        this.indexRegister = indexRegister;
        this.dataRegister = indexRegister + 1;
        this.firstWord = firstWord;
        this.elements = elements;
    }

    public int endWord() {
        return firstWord + elements;
    }
}
