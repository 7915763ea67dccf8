package dev.drawbridge.examples.psp.draw;

import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.PixelFormat;
import dev.drawbridge.examples.psp.chip.Registers;

/**
 * The GE masks single bits, where the host masks whole channels.
 *
 * @param channels a bit for each channel of which something is written, red lowest
 * @param splitsChannel whether only a part of one is
 */
record WriteMask(int channels, boolean splitsChannel) {
    static WriteMask of(Registers registers, PixelFormat format) {
        int kept = registers.get(Field.KEPT_COLOR_BITS) | registers.get(Field.KEPT_STENCIL_BITS) << 24;
        if (registers.is(Field.CLEAR_MODE)) {
            kept |= registers.is(Field.CLEARS_COLOR) ? 0 : 0x00FF_FFFF;
        }
        // Only a clear stores a fragment's alpha. Otherwise that belongs to the stencil test.
        kept |= registers.is(Field.CLEAR_MODE) && registers.is(Field.CLEARS_STENCIL) ? 0 : 0xFF00_0000;
        int channels = 0;
        boolean splits = false;
        for (int channel = 0; channel <= PixelFormat.ALPHA; channel++) {
            int written = ~kept >> (8 * channel) & format.storedBits(channel);
            if (written != 0) {
                channels |= 1 << channel;
                splits |= written != format.storedBits(channel);
            }
        }
        return new WriteMask(channels, splits);
    }
}
