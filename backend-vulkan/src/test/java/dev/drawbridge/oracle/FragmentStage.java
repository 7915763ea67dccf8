package dev.drawbridge.oracle;

import dev.drawbridge.Compare;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import dev.drawbridge.oracle.DrawStyle.Feature;
import dev.drawbridge.oracle.DrawStyle.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link Shaders#fragment} in Java, then the stencil test, the depth test and the colour write. */
final class FragmentStage {
    private static final int DEPTH = 0;

    private final DrawStyle style;
    private final Draw.Inputs inputs;
    private final Draw.Outputs outputs;
    private final int outputMask;
    private final int reference;
    private final StencilBits stencilAt;
    private final Effect effect;
    private final @Nullable BoundTexture texture;
    private final @Nullable BoundImage image;
    private final @Nullable BoundImage imageSums;

    FragmentStage(Draw draw, Effect effect) {
        style = draw.style();
        inputs = draw.inputs();
        outputs = draw.outputs();
        outputMask = draw.call().outputMask();
        reference = draw.stencilReference();
        stencilAt = StencilBits.of(draw);
        this.effect = effect;
        texture = inputs.lookup() == null
                ? null
                : new BoundTexture(
                        effect,
                        inputs.lookup().texture(),
                        style.has(Feature.ALL_LEVELS),
                        draw.promises().contains(Draw.Promise.READS_WITHIN));
        image = inputs.image() == null ? null : new BoundImage(effect, inputs.image(), false);
        imageSums = outputs.imageSums() == null ? null : new BoundImage(effect, outputs.imageSums(), true);
        if (inputs.fragmentUniforms() != null) {
            inputs.fragmentUniforms().requireAsUniforms(effect, Shaders.uniformBlockBytes(style));
        }
        if (inputs.storage() != null) {
            effect.require(inputs.storage(), false);
        }
        if (outputs.sums() != null) {
            effect.require(outputs.sums(), true);
        }
        if (outputs.depth() != null) {
            effect.require(Extent.of(outputs.depth().surface()), style.depth().writes());
        }
        outputs.colors().forEach(surface -> effect.require(Extent.of(surface), true));
    }

    void shade(int x, int y, int seed) {
        int hash = hashInputs(x, y, seed);
        if (outputs.sums() != null) {
            int word = (x + 5 * y) % (outputs.sums().sizeBytes() / 4);
            effect.addAtomically(outputs.sums().address() + 4L * word, hash, word);
        }
        if (imageSums != null) {
            imageSums.addAtomically(x + 5 * y, hash);
        }
        boolean discarded = style.has(Feature.DISCARDS) && (hash & 3) == 0;
        if (!discarded && passesStencilAndDepth(x, y, hash)) {
            for (int i = 0; i < outputs.colors().size(); i++) {
                writeColor(style.targets().get(i), outputs.colors().get(i), x, y, hash);
            }
        }
    }

    private int hashInputs(int x, int y, int seed) {
        int hash = Shaders.mix(seed, x + 16 * y);
        hash = inputs.fragmentUniforms() == null
                ? hash
                : inputs.fragmentUniforms().mixAsUniforms(effect, Shaders.uniformBlockBytes(style), hash);
        if (texture != null) {
            Draw.Lookup lookup = inputs.lookup();
            hash = texture.mix(hash, x * lookup.stepX() + lookup.offsetX(), y * lookup.stepY() + lookup.offsetY());
        }
        if (inputs.storage() != null) {
            int word = (hash & 0xFFFF) % (inputs.storage().sizeBytes() / 4);
            hash = Shaders.mix(hash, effect.readWord(inputs.storage().address() + 4L * word, Effect.EVERYONE));
        }
        hash = image == null ? hash : image.mix(hash, hash & 0xFFFF);
        for (int i = 0; i < outputs.colors().size(); i++) {
            if (style.targets().get(i).readsOwnPixel()) {
                Surface target = outputs.colors().get(i);
                hash = Channels.of(target.format())
                        .mix(hash, offset -> effect.latest(Layouts.address(target, x, y, offset)));
            }
        }
        return style.readsOwnDepth()
                ? Shaders.mix(hash, effect.readChannel(outputs.depth().surface(), x, y, DEPTH))
                : hash;
    }

    private boolean passesStencilAndDepth(int x, int y, int hash) {
        Stencil stencil = style.stencil();
        boolean tests = !stencil.equals(Stencil.OFF);
        int old = tests ? stencilAt.read(effect, x, y) : 0;
        int compared = stencil.compareMask() & stencilAt.max();
        boolean stencilPasses = passes(stencil.compare(), reference & compared, old & compared);
        boolean depthPasses = stencilPasses
                && (outputs.depth() == null || passesDepth(outputs.depth().surface(), x, y, hash));
        if (stencil.writeMask() != 0) {
            Stencil.Op op = depthPasses ? stencil.onPass() : stencilPasses ? stencil.onDepthFail() : stencil.onFail();
            int stored =
                    (apply(op, old, reference, stencilAt.max()) & stencil.writeMask()) | (old & ~stencil.writeMask());
            stencilAt.write(effect, x, y, stored);
        }
        return depthPasses;
    }

    private boolean passesDepth(Surface surface, int x, int y, int hash) {
        int incoming = style.has(Feature.NO_PUSH_CONSTANTS)
                ? hash >>> 16
                : outputs.depth().depth();
        int stored = effect.readChannel(surface, x, y, DEPTH);
        Compare compare = style.depth().compare();
        boolean passes = passes(compare, incoming, stored);
        if (passes && style.depth().writesDepth()) {
            effect.writeChannel(surface, x, y, DEPTH, incoming);
        }
        return passes;
    }

    private static boolean passes(Compare compare, int incoming, int stored) {
        return switch (compare) {
            case NEVER -> false;
            case LESS -> incoming < stored;
            case EQUAL -> incoming == stored;
            case LESS_OR_EQUAL -> incoming <= stored;
            case GREATER -> incoming > stored;
            case NOT_EQUAL -> incoming != stored;
            case GREATER_OR_EQUAL -> incoming >= stored;
            case ALWAYS -> true;
        };
    }

    private static int apply(Stencil.Op op, int old, int reference, int max) {
        return switch (op) {
            case KEEP -> old;
            case ZERO -> 0;
            case REPLACE -> reference;
            case INCREMENT_CLAMP -> Math.min(old + 1, max);
            case DECREMENT_CLAMP -> Math.max(old - 1, 0);
            case INVERT -> ~old;
            case INCREMENT_WRAP -> old + 1;
            case DECREMENT_WRAP -> old - 1;
        };
    }

    private void writeColor(Target target, Surface surface, int x, int y, int hash) {
        List<Channels.Field> fields = Channels.of(surface.format()).fields();
        boolean keepsStencil = target.slot() == 0 && style.alphaStencil().isTested();
        int stencil = keepsStencil ? stencilAt.read(effect, x, y) : 0;
        for (int channel = 0; channel < fields.size(); channel++) {
            if ((target.writeMask() >> channel & 1) != 0) {
                int max = fields.get(channel).max();
                int value = Shaders.mix(hash, 4 * target.slot() + channel) & outputMask & max;
                if (style.logicOp() != LogicOp.COPY) {
                    value = combine(style.logicOp(), value, effect.readChannel(surface, x, y, channel));
                } else if (target.additive()) {
                    value = Math.min(value + effect.readChannel(surface, x, y, channel), max);
                }
                effect.writeChannel(surface, x, y, channel, value);
            }
        }
        if (keepsStencil) {
            stencilAt.write(effect, x, y, stencil);
        }
    }

    private static int combine(LogicOp op, int source, int target) {
        return switch (op) {
            case CLEAR -> 0;
            case AND -> source & target;
            case AND_REVERSE -> source & ~target;
            case COPY -> source;
            case AND_INVERTED -> ~source & target;
            case KEEP -> target;
            case XOR -> source ^ target;
            case OR -> source | target;
            case NOR -> ~(source | target);
            case EQUIVALENT -> ~(source ^ target);
            case INVERT -> ~target;
            case OR_REVERSE -> source | ~target;
            case COPY_INVERTED -> ~source;
            case OR_INVERTED -> ~source | target;
            case NAND -> ~(source & target);
            case SET -> -1;
        };
    }

    void promiseReads() {
        if (texture != null) {
            texture.promiseReads(0);
        }
    }
}
