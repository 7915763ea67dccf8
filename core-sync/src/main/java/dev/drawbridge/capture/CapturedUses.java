package dev.drawbridge.capture;

import dev.drawbridge.capture.CapturedMemory.Use;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.ResolvedSurface;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;

/** Tells the captured memory which bytes a draw or a dispatch uses. */
final class CapturedUses {
    private final CapturedMemory memory;

    CapturedUses(CapturedMemory memory) {
        this.memory = memory;
    }

    void use(Draw draw) {
        PipelineState pipeline = draw.state();
        use(draw.bindings);
        use(draw.streams, pipeline.streamMask, 0);
        if (draw.indexed) {
            use(draw.indices, Use.READ);
        }
        if (draw.indirect) {
            use(draw.arguments, Use.READ);
        }
        for (int rest = pipeline.targetMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            memory.use(
                    draw.targets[slot],
                    draw.scissor,
                    Slots.has(pipeline.writtenTargetMask, slot) ? Use.UPDATE : Use.READ);
        }
    }

    void use(Bindings bindings) {
        use(bindings.uniforms, bindings.uniformMask, 0);
        use(bindings.storage, bindings.storageMask, bindings.writeMask);
        for (int rest = bindings.decodedMask; rest != 0; rest = Slots.rest(rest)) {
            ResolvedTexture texture = bindings.textures[Slots.first(rest)].texture();
            texture.runs.forEach(run -> memory.use(run.span, Use.READ));
            if (texture.palette != null) {
                memory.use(texture.palette, Use.READ);
            }
        }
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            SurfaceBinding image = bindings.images[Slots.first(rest)];
            memory.use(
                    image,
                    Rects.ofSize(0, 0, image.surface().width(), image.surface().height()),
                    Slots.has(bindings.imageWriteMask, Slots.first(rest)) ? Use.UPDATE : Use.READ);
        }
        for (int rest = bindings.surfaceMask(); rest != 0; rest = Slots.rest(rest)) {
            SurfaceBinding texture = bindings.textures[Slots.first(rest)];
            memory.map(texture.span());
            texture.readRects()
                    .longStream()
                    .map(((ResolvedSurface) texture.source())::data)
                    .filter(rect -> rect != Rects.EMPTY)
                    .forEach(rect -> memory.use(texture, rect, Use.READ));
        }
    }

    private void use(BufferBinding[] buffers, int mask, int writeMask) {
        for (int rest = mask; rest != 0; rest = Slots.rest(rest)) {
            use(buffers[Slots.first(rest)], Slots.has(writeMask, Slots.first(rest)) ? Use.UPDATE : Use.READ);
        }
    }

    private void use(BufferBinding buffer, Use use) {
        if (buffer.inline == null) {
            memory.use(buffer.span, use);
        }
    }
}
