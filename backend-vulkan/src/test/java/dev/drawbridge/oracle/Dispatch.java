package dev.drawbridge.oracle;

import dev.drawbridge.Access;
import dev.drawbridge.Surface;
import dev.drawbridge.TextureSource;
import dev.drawbridge.oracle.ComputeStyle.Feature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dispatch with all that it binds. What its style has no use for is null. */
record Dispatch(
        ComputeStyle style,
        Call call,
        Binding binding,
        Extent results,
        @Nullable Extent second,
        @Nullable Extent source,
        @Nullable Source uniforms,
        @Nullable TextureSource texture,
        @Nullable Surface sourceImage,
        @Nullable Surface resultImage)
        implements Step.Command {

    /** Invocations are a step of words apart, so that two bindings can overlap without a race. */
    record Call(int groupsX, int groupsY, int wordStep, int secondFirstWord, int salt, int outputMask) {}

    /** How the results are bound. Around a region the guest must say what it depends on. */
    enum Binding {
        STORAGE,
        REGION_BETWEEN_BARRIERS,
        REGION_BETWEEN_EVENTS
    }

    @Override
    public void interpret(Effect effect) {
        effect.require(results, true);
        effect.rejectUnless(binding == Binding.STORAGE || effect.isFenced(results));
        if (second != null) {
            effect.require(second, true);
        }
        if (source != null) {
            effect.require(source, false);
        }
        if (uniforms != null) {
            uniforms.requireAsUniforms(effect, Shaders.UNIFORM_BLOCK_BYTES);
        }
        BoundTexture texels = texture == null ? null : new BoundTexture(effect, texture, false, false);
        BoundImage read = sourceImage == null ? null : new BoundImage(effect, sourceImage, false);
        BoundImage rewritten = resultImage == null ? null : new BoundImage(effect, resultImage, true);
        int invocations = call.groupsX * call.groupsY * ComputeStyle.GROUP_SIZE;
        for (int id = 0; id < invocations && id * call.wordStep < results.sizeBytes() / 4 && effect.canRun(); id++) {
            invoke(effect, texels, read, rewritten, id);
        }
    }

    private void invoke(
            Effect effect,
            @Nullable BoundTexture texels,
            @Nullable BoundImage read,
            @Nullable BoundImage rewritten,
            int id) {
        int at = id * call.wordStep;
        int hash = Shaders.mix(call.salt, id);
        hash = uniforms == null ? hash : uniforms.mixAsUniforms(effect, Shaders.UNIFORM_BLOCK_BYTES, hash);
        hash = texels == null ? hash : texels.mixSomeTexel(hash);
        hash = read == null ? hash : read.mix(hash, id);
        if (rewritten != null && id < rewritten.texels()) {
            hash = rewritten.mix(hash, id);
            rewritten.store(id, hash);
        }
        if (source != null) {
            hash = Shaders.mix(hash, effect.readWord(source.address() + 4L * (at % (source.sizeBytes() / 4)), id));
        }
        if (style.has(Feature.ACCUMULATES)) {
            hash = Shaders.mix(hash, effect.readWord(results.address() + 4L * at, id));
        }
        effect.writeWord(results.address() + 4L * at, hash & call.outputMask, id);
        int secondAt = call.secondFirstWord + at;
        if (second != null && secondAt < second.sizeBytes() / 4) {
            // A compiler may reorder stores to two blocks, so this one is an actor of its own.
            effect.writeWord(second.address() + 4L * secondAt, ~hash, Integer.MAX_VALUE - id);
        }
    }

    @Override
    public void record(Guest guest, Effect effect) {
        record(guest, () -> guest.recorder.dispatch(call.groupsX, call.groupsY, 1));
    }

    Dispatch withGroups(int groupsX, int groupsY) {
        Call other = new Call(groupsX, groupsY, call.wordStep, call.secondFirstWord, call.salt, call.outputMask);
        return new Dispatch(
                style, other, binding, results, second, source, uniforms, texture, sourceImage, resultImage);
    }

    void record(Guest guest, Runnable command) {
        BoundState state = guest.state;
        state.style(style);
        state.storage(0, source, Access.READ);
        if (binding == Binding.STORAGE) {
            state.storage(1, results, Access.READ_WRITE);
        } else {
            state.region(1, results);
        }
        state.storage(2, second, Access.READ_WRITE);
        state.uniforms(0, uniforms);
        state.texture(0, texture);
        state.image(0, sourceImage, Access.READ);
        state.image(1, resultImage, Access.READ_WRITE);
        int sourceWords = source == null ? 0 : source.sizeBytes() / 4;
        state.pushConstants(List.of(call.salt, call.outputMask, call.wordStep, sourceWords, call.secondFirstWord));
        separate(guest);
        command.run();
        separate(guest);
    }

    private void separate(Guest guest) {
        if (binding == Binding.REGION_BETWEEN_BARRIERS) {
            guest.recorder.barrier();
        } else if (binding == Binding.REGION_BETWEEN_EVENTS) {
            guest.signalEvent();
            guest.waitEvent();
        }
    }

    @Override
    public String toString() {
        return Script.withoutNulls(
                "dispatch style %d, %s%n        [results=%s as %s, second=%s, source=%s, uniforms=%s, texture=%s, sourceImage=%s, resultImage=%s]"
                        .formatted(
                                style.id(),
                                call,
                                results,
                                binding,
                                second,
                                source,
                                uniforms,
                                Script.describe(texture),
                                sourceImage,
                                resultImage));
    }
}
