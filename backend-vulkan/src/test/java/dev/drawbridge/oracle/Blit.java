package dev.drawbridge.oracle;

import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import java.util.List;

/** A blit with nearest filtering, within one format or between two that hold integers of one kind. */
record Blit(Surface source, Rect from, Surface destination, Rect to) implements Step.Command {
    @Override
    public void interpret(Effect effect) {
        effect.prefer(Extent.of(source), false);
        requireTexels(effect);
        effect.require(Extent.of(destination), true);
        if (!effect.canRun()) {
            return;
        }
        effect.attach(destination);
        Rasterizer.forEach(new Box(0, 0, to.width(), to.height()), (x, y) -> {
            int column = nearest(from.x(), from.width(), x, to.width());
            int row = nearest(from.y(), from.height(), y, to.height());
            Channels.ByteSource texel = offset -> effect.sample(Layouts.address(source, column, row, offset));
            int channels = Channels.of(destination.format()).fields().size();
            for (int channel = 0; channel < channels; channel++) {
                effect.writeChannel(destination, to.x() + x, to.y() + y, channel, convert(texel, channel));
            }
        });
    }

    private void requireTexels(Effect effect) {
        Rasterizer.forEach(new Box(0, 0, Math.abs(from.width()), Math.abs(from.height())), (x, y) -> {
            int column = Math.min(from.x(), from.x() + from.width()) + x;
            int row = Math.min(from.y(), from.y() + from.height()) + y;
            for (int offset = 0; offset < source.format().texelBytes(); offset++) {
                effect.rejectUnless(effect.isReadable(new Extent(Layouts.address(source, column, row, offset), 1)));
            }
        });
    }

    /** Finds the texel under a pixel's centre. A negative size runs backwards from the origin. */
    private static int nearest(int origin, int size, int pixel, int pixels) {
        int along = (2 * pixel + 1) * Math.abs(size) / (2 * pixels);
        return size < 0 ? origin - 1 - along : origin + along;
    }

    private int convert(Channels.ByteSource texel, int channel) {
        Channels channels = Channels.of(source.format());
        List<Channels.Field> fields = channels.fields();
        if (channel >= fields.size()) {
            return channel == 3 ? 1 : 0;
        }
        int bits = fields.get(channel).read(texel);
        if (source.format() == destination.format()) {
            return bits;
        }
        long value = (long) channels.asNumber(channel, bits);
        long max = Integer.toUnsignedLong(
                Channels.of(destination.format()).fields().get(channel).max());
        boolean signed = channels.kind() == Channels.Kind.SINT;
        return (int) (signed ? Math.max(-max / 2 - 1, Math.min(value, max / 2)) : Math.min(value, max));
    }

    @Override
    public void record(Guest guest, Effect effect) {
        guest.recorder.blit(source, from, destination, to, Sampler.Filter.NEAREST);
    }

    @Override
    public String toString() {
        return "blit %s of %s to %s of %s".formatted(from, source, to, destination);
    }
}
