package dev.drawbridge.spi;

import dev.drawbridge.Format;

/** What a clear stores. */
public final class ClearValue {
    public static final int COLOR = 1;
    public static final int DEPTH = 2;
    public static final int STENCIL = 4;

    /** Which of {@link #COLOR}, {@link #DEPTH} and {@link #STENCIL} are cleared. */
    public int aspects;

    /** Red, green, blue and alpha as integers or as the bits of floats, by the format; or depth's bits, then stencil. */
    public final int[] words = new int[4];

    /** For depth, the recorder's {@link PipelineKey#alphaStencilBits()}. */
    public int alphaStencilBits;

    public static int aspectsOf(Format format) {
        return format.hasStencil() ? DEPTH | STENCIL : format.hasDepth() ? DEPTH : COLOR;
    }

    /** Takes over the aspects that a later clear of the same target sets. */
    public void merge(ClearValue later) {
        aspects |= later.aspects;
        switch (later.aspects) {
            case DEPTH -> words[0] = later.words[0];
            case STENCIL -> words[1] = later.words[1];
            default -> System.arraycopy(later.words, 0, words, 0, words.length);
        }
    }
}
