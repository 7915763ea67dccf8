package dev.drawbridge.spi;

/**
 * Thrown by an engine, before a draw has had any effect, when that needs a variant of its program which is not compiled yet.
 * The recorder lets go of the lock, {@linkplain #compile compiles} it and gives the draw again.
 */
public final class MissingShaders extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Runnable compilation;

    public MissingShaders(Runnable compilation) {
        super(null, null, false, false);
        this.compilation = compilation;
    }

    public void compile() {
        compilation.run();
    }
}
