package dev.drawbridge.oracle;

import dev.drawbridge.Surface;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a draw's stencil lies: the top bits of the last channel of its depth target, or of colour target 0. */
record StencilBits(@Nullable Surface surface, int channel, int shift, int max) {
    static StencilBits of(Draw draw) {
        Draw.Outputs outputs = draw.outputs();
        DrawStyle.AlphaStencil inAlpha = draw.style().alphaStencil();
        if (!inAlpha.isTested()) {
            return new StencilBits(
                    outputs.depth() == null ? null : outputs.depth().surface(), 1, 0, 0xFF);
        }
        Surface color = outputs.colors().get(0);
        List<Channels.Field> fields = Channels.of(color.format()).fields();
        int last = fields.size() - 1;
        return new StencilBits(color, last, fields.get(last).bits() - inAlpha.bits(), (1 << inAlpha.bits()) - 1);
    }

    int read(Effect effect, int x, int y) {
        return effect.readChannel(surface, x, y, channel) >> shift;
    }

    void write(Effect effect, int x, int y, int value) {
        int below = effect.readChannel(surface, x, y, channel) & ((1 << shift) - 1);
        effect.writeChannel(surface, x, y, channel, (value & max) << shift | below);
    }
}
