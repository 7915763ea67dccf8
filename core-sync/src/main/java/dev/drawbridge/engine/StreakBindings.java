package dev.drawbridge.engine;

import dev.drawbridge.coherence.QuietSpell;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.PlanMark;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.plan.StreakWriter;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceBinding;

/** Places and writes what the shaders of a draw in a {@link Streak} read. Each step returns false to decline the draw. */
final class StreakBindings {
    private final ShaderBinder shaders;
    private final StreakWriter writer;
    private final QuietSpell spell;
    private final Submitter submitter;
    private final PlanMark mark;
    private final SampledSurfaces sampled;

    /** What the draw's pipeline depends on. */
    int textureTraits;

    boolean pushesUniforms;
    long reach;

    StreakBindings(
            ShaderBinder shaders,
            SampledSurfaces sampled,
            StreakWriter writer,
            QuietSpell spell,
            Submitter submitter,
            PlanMark mark) {
        this.shaders = shaders;
        this.sampled = sampled;
        this.writer = writer;
        this.spell = spell;
        this.submitter = submitter;
        this.mark = mark;
    }

    /** Takes the slots that have been bound since the last draw, or all that are used. */
    boolean write(Draw draw, DrawSetup setup, boolean all, Lease lease) {
        Bindings bindings = draw.bindings;
        ShaderInterface program = setup.program.shaders;

        if (all) {
            reach = setup.reach(draw.area);
            textureTraits = 0;
            pushesUniforms = false;
        }
        for (int rest = bindings.textureMask & (all ? -1 : bindings.changedTextures);
                rest != 0;
                rest = Slots.rest(rest)) {
            if (!texture(bindings, Slots.first(rest), program, lease)) {
                return false;
            }
        }
        for (int rest = bindings.uniformMask & (all ? -1 : bindings.changedUniforms);
                rest != 0;
                rest = Slots.rest(rest)) {
            if (!uniforms(bindings, Slots.first(rest), setup, lease)) {
                return false;
            }
        }
        for (int rest = bindings.storageMask & (all ? -1 : bindings.changedStorage);
                rest != 0;
                rest = Slots.rest(rest)) {
            if (!storage(bindings, Slots.first(rest), lease)) {
                return false;
            }
        }
        if (program.pushConstantBytes != 0) {
            writer.pushConstants(bindings, program.pushConstantBytes / Long.BYTES);
        }
        return true;
    }

    private boolean texture(Bindings bindings, int slot, ShaderInterface program, Lease lease) {
        SurfaceBinding binding = bindings.textures[slot];
        SampledSurfaces.Entry entry = sampled.find(binding, program, slot);
        if (entry == null) {
            Image image = load(bindings, slot, lease);
            if (!mark.holds() || !writer.sample(image)) {
                return false;
            }
            entry = sampled.add(binding, image);
        }
        textureTraits = entry.traitsWith(textureTraits, slot, reach);
        entry.bind(slot, writer);
        return true;
    }

    private Image load(Bindings bindings, int slot, Lease lease) {
        SurfaceBinding binding = bindings.resolveTexture(slot, lease);
        if (Slots.has(bindings.decodedMask, slot)) {
            for (Span part : bindings.decoded[slot].parts) {
                watch(part);
            }
        } else {
            watch(binding.span);
        }
        return shaders.loadTexture(bindings, slot);
    }

    private boolean uniforms(Bindings bindings, int slot, DrawSetup setup, Lease lease) {
        BufferBinding binding = bindings.uniforms[slot];
        int blockBytes = setup.program.shaders.uniformBytes[slot];
        boolean pushes = slot == setup.pushableSlot && binding.inline != null;

        pushesUniforms = pushes;
        if (pushes) {
            writer.pushUniforms(binding, blockBytes);
            return true;
        }
        bindings.resolveUniforms(slot, lease);
        if (binding.inline == null) {
            watch(binding.span);
        }
        Slice slice = shaders.placeUniforms(slot, binding, blockBytes);
        if (mark.holds()) {
            writer.uniforms(slot, slice);
        }
        return mark.holds();
    }

    private boolean storage(Bindings bindings, int slot, Lease lease) {
        BufferBinding binding = bindings.storage[slot];
        binding.consume(lease, 0, binding.sizeBytes, false);
        watch(binding.span);
        Slice slice = shaders.placeReadStorage(slot, binding);
        if (mark.holds()) {
            writer.storage(slot, slice);
        }
        return mark.holds();
    }

    private void watch(Span span) {
        submitter.awaitUsable(span);
        spell.watch(span);
    }
}
