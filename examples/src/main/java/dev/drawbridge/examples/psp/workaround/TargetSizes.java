package dev.drawbridge.examples.psp.workaround;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.examples.psp.chip.PixelFormat;
import dev.drawbridge.examples.psp.chip.PspMemory;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * <b>The library lacks</b> a target with a stride and no size, which is all that the GE's has.
 *
 * <p>So a size is guessed from the scissor. Any that holds the scissor gives the same bytes, but each new one is
 * another image and another pass, and loses the detail of a render scale. A guess therefore stands until a scissor
 * outgrows it.
 */
public final class TargetSizes {
    private static final int SCREEN_WIDTH = 480;
    private static final int SCREEN_HEIGHT = 272;
    private static final int HEIGHT_STEP = 16;
    private static final int MAX_GUESSES = 256;

    private final Long2ObjectMap<Surface> guesses = new Long2ObjectOpenHashMap<>();
    private final List<Surface> byAge = new ArrayList<>();
    private int changes;

    /** Returns a target that reaches to the scissor's right and bottom, or as far as its stride and VRAM allow. */
    public Surface forDrawing(int address, int stride, PixelFormat format, int right, int bottom) {
        return atLeast(address, stride, format.targetFormat(), right, bottom);
    }

    /** Returns the target that a frame buffer was drawn as, if that can be shown. */
    public Surface forScreen(int address, int stride, PixelFormat format) {
        return atLeast(address, stride, format.format, SCREEN_WIDTH, SCREEN_HEIGHT);
    }

    /** Returns a number that changes with any guess. */
    public int changes() {
        return changes;
    }

    /**
     * Returns the target that a texture is taken to be, rounded up to powers of two: one with its address and pitch that is
     * a screen, or holds all of it, or beyond which the texture would run into another target.
     */
    public @Nullable Surface frameUnder(int address, int pitchBytes, int sizeBytes) {
        Surface frame = null;
        boolean meetsAnother = false;
        for (int i = 0; i < byAge.size(); i++) {
            Surface guess = byAge.get(i);
            frame = guess.address() == address && guess.pitchBytes() == pitchBytes ? guess : frame;
            meetsAnother |= guess.address() > address && guess.address() < address + sizeBytes;
        }
        return frame != null && (meetsAnother || frame.width() == SCREEN_WIDTH || frame.sizeBytes() >= sizeBytes)
                ? frame
                : null;
    }

    private Surface atLeast(int address, int stride, Format format, int right, int bottom) {
        int pitch = stride * format.texelBytes();
        boolean isScreen = stride >= SCREEN_WIDTH && right <= SCREEN_WIDTH;
        int width = isScreen ? SCREEN_WIDTH : stride;
        int height = Math.max(bottom + HEIGHT_STEP - 1 & -HEIGHT_STEP, isScreen ? SCREEN_HEIGHT : 0);
        height = Math.min(height, PspMemory.VRAM_BYTES / pitch);

        long key = key(address, pitch, format);
        Surface guess = guesses.get(key);
        if (guess != null) {
            if (guess.width() >= width && guess.height() >= height) {
                return guess;
            }
            width = Math.max(width, guess.width());
            height = Math.max(height, guess.height());
        } else if (guesses.size() == MAX_GUESSES) {
            guesses.clear();
            byAge.clear();
        }
        guess = Surface.of(address, format, width, height).withPitch(pitch);
        byAge.remove(guesses.put(key, guess));
        byAge.add(guess);
        changes++;
        return guess;
    }

    @SuppressWarnings("EnumOrdinal") // Any number that tells formats apart will do.
    private static long key(int address, int pitchBytes, Format format) {
        return (long) address << 32 | (long) pitchBytes << 8 | format.ordinal();
    }
}
