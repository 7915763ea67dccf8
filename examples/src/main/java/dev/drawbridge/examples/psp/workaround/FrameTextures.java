package dev.drawbridge.examples.psp.workaround;

import dev.drawbridge.Surface;
import dev.drawbridge.examples.psp.chip.Draw;
import dev.drawbridge.examples.psp.chip.PspMemory;
import dev.drawbridge.examples.psp.chip.VertexType;
import dev.drawbridge.examples.psp.chip.VertexType.Part;

/**
 * <b>The library lacks</b> a way to see that a texture is only a frame buffer rounded up. Sizes are powers of two, so
 * 480x272 pixels are sampled as 512x512. That seems to cover the next buffers too, and is another image than the one
 * that was drawn, with none of a render scale's detail.
 *
 * <p>So where coordinates are plain texels they are read here, and if they stay inside the frame buffer, that is bound
 * in the texture's place. Filtering then stops at its edge.
 */
public final class FrameTextures {
    private final PspMemory memory;
    private final TargetSizes sizes;

    public FrameTextures(PspMemory memory, TargetSizes sizes) {
        this.memory = memory;
        this.sizes = sizes;
    }

    /** Returns the surface to bind, which starts where the whole texture does. */
    public Surface partReadBy(Draw draw, Surface whole) {
        Surface drawn = sizes.drawnAs(whole);
        if (drawn == null || drawn.equals(whole)) {
            return whole;
        }
        int width = Math.min(drawn.width(), whole.width());
        int height = Math.min(drawn.height(), whole.height());
        boolean isRoundedUp = width < whole.width() || height < whole.height();
        return isRoundedUp && staysWithin(draw, width, height) ? drawn : whole;
    }

    private boolean staysWithin(Draw draw, int width, int height) {
        VertexType type = draw.type;
        int bytes = type.componentBytes(Part.UV);
        if (!type.isThrough || type.indexBytes > 0 || type.morphTargets > 1 || draw.shape.isPatch() || bytes == 0) {
            return false;
        }
        memory.acquire("the vertices", draw.vertexAddress, (long) draw.count * type.strideBytes);
        for (int vertex = 0; vertex < draw.count; vertex++) {
            int address = draw.vertexAddress + vertex * type.strideBytes + type.offset(Part.UV);
            if (!isWithin(address, bytes, width) || !isWithin(address + bytes, bytes, height)) {
                return false;
            }
        }
        return true;
    }

    private boolean isWithin(int address, int bytes, int texels) {
        int bits = memory.read(address, bytes);
        float coordinate = bytes == Float.BYTES ? Float.intBitsToFloat(bits) : (float) bits;
        return coordinate >= 0 && coordinate <= texels;
    }
}
