package dev.drawbridge.record;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;

/** Checks a clear against its target, and returns what it stores in an object that the next call uses again. */
final class ClearValues {
    private final ClearValue clear = new ClearValue();

    ClearValue color(RecorderState state, int slot, double red, double green, double blue, double alpha) {
        Limits.checkSlot("colour slot", slot, Limits.COLOR_SLOTS);
        Format format = target(state, slot).format();
        clear.aspects = ClearValue.COLOR;
        clear.words[0] = FormatTable.row(format).word(red);
        clear.words[1] = FormatTable.row(format).word(green);
        clear.words[2] = FormatTable.row(format).word(blue);
        clear.words[3] = FormatTable.row(format).word(alpha);
        return clear;
    }

    ClearValue depth(RecorderState state, float depth) {
        if (!RecorderState.isDepth(depth)) {
            throw new BadCommandException("the depth to clear to is " + depth + ", outside the limit of 0 to 1");
        }
        target(state, Limits.DEPTH_SLOT);
        clear.aspects = ClearValue.DEPTH;
        clear.alphaStencilBits = state.fixed.key.alphaStencilBits();
        clear.words[0] = Float.floatToRawIntBits(depth);
        clear.words[1] = 0;
        return clear;
    }

    ClearValue stencil(RecorderState state, int value) {
        int slot = state.fixed.stencilSlot();
        Surface target = target(state, slot);
        if (slot == Limits.DEPTH_SLOT && !target.format().hasStencil()) {
            throw new BadCommandException("the depth target has no stencil to clear: it is " + target);
        }
        clear.aspects = ClearValue.STENCIL;
        // Vulkan checks the depth even where it is not cleared.
        clear.words[0] = 0;
        clear.words[1] = Limits.check("the stencil to clear to", value, 0, 0xFF);
        return clear;
    }

    private static Surface target(RecorderState state, int slot) {
        if (state.draw.targets[slot].surfaceIfBound() == null) {
            throw new BadCommandException(state.draw.targets[slot].name + " cannot be cleared: it is not bound");
        }
        return state.draw.targets[slot].surface();
    }
}
