package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.ShaderException;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.plan.ColorKinds;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.PassPipelines;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.PendingPipeline;
import dev.drawbridge.shader.GpuProgram;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.Topology;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the device needs for one {@link PipelineState}: checked once, and kept in it. */
final class DrawSetup {
    private static final List<Blend> NOTHING_WRITTEN =
            Collections.nCopies(Limits.COLOR_SLOTS, Blend.OFF.withWriteMask(0));

    private static final AtomicLong IDS = new AtomicLong();

    /** Stands for it where storing a reference would cost a collector's barrier. */
    final long id = IDS.incrementAndGet();

    final PipelineState state;
    final GpuProgram program;
    final StreamLayout[] streams = new StreamLayout[Limits.VERTEX_STREAMS];

    /** The widest stride, as the device sees it, of the streams that advance by vertex. */
    final int widestVertexStride;

    /** Whether a shader's plain stores do all that the attachments would: no depth, no conversion, no masked channel. */
    final boolean needsNoAttachments;

    /** See {@link DrawCall#renumberableStride}. */
    final int renumberableStride;

    /** That stream, if the device also takes its bytes as they lie. */
    final @Nullable StreamLayout plainStream;

    /** See {@link DrawCall#barredKinds}. */
    final int barredKinds;

    /** The uniform slot that goes as push constants when it is inline, or -1. */
    final int pushableSlot;

    final boolean mayUnclamp;

    /** Equal for draws that ask the same of their pass; -1 for one that cannot be part of a {@link Streak}. */
    final long streakKey;

    private final List<VertexLayout.Attribute> attributes = new ArrayList<>();
    private final List<GraphicsPipeline.VertexStream> bindings = new ArrayList<>();
    private final int renderScale;
    private final LogicOp deviceLogicOp;
    private final boolean skippable;
    private final Int2ObjectOpenHashMap<PassPipelines> variants = new Int2ObjectOpenHashMap<>();
    /** Equal for setups with equal {@link Intake}s; 0 until {@link Repeats} has seen this one. */
    int intakeNumber;

    private int lastKey;
    private @Nullable PassPipelines last;

    private DrawSetup(Draw draw, Device device, Paths paths) {
        state = draw.state();
        deviceLogicOp = device.supports(Feature.LOGIC_OP) ? state.logicOp : LogicOp.COPY;
        program = deviceLogicOp == state.logicOp ? (GpuProgram) draw.bindings.program() : withLogicOp(draw);
        renderScale = paths.renderScale;
        skippable = paths.skipsUnreadyDraws && !draw.builtIn;
        int widest = 0;
        for (int rest = state.streamMask; rest != 0; rest = Slots.rest(rest)) {
            int stream = Slots.first(rest);
            streams[stream] = new StreamLayout(state, stream, device, paths);
            attributes.addAll(streams[stream].attributes);
            bindings.add(new GraphicsPipeline.VertexStream(
                    stream, streams[stream].strideBytes, Slots.has(state.instanceStreamMask, stream)));
            widest = Slots.has(state.instanceStreamMask, stream)
                    ? widest
                    : Math.max(widest, streams[stream].strideBytes);
        }
        device.checkVertexInput(attributes, bindings);
        widestVertexStride = widest;
        barredKinds = ColorKinds.barredBy(program.shaders, state.targetMask);
        renumberableStride = Integer.bitCount(state.streamMask) == 1 && !program.shaders.readsVertexIndex ? widest : 0;
        StreamLayout sole = renumberableStride == 0 ? null : streams[Slots.first(state.streamMask)];
        plainStream = sole == null || sole.repacked ? null : sole;
        boolean plain = !Slots.has(state.targetMask, Limits.DEPTH_SLOT)
                && state.writtenTargetMask == program.shaders.colorMask
                && deviceLogicOp == LogicOp.COPY
                && !program.shaders.hasSecondColor;
        for (int rest = state.targetMask; plain && rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            plain = device.canInterlock(draw.targets[slot].surface().format())
                    && (!Slots.has(state.writtenTargetMask, slot) || state.blends[slot].equals(Blend.OFF));
        }
        needsNoAttachments = plain;
        ShaderInterface shaders = program.shaders;
        mayUnclamp = paths.unclampsFetches && shaders.textureMask != 0 && program.mayFetchTexels();
        pushableSlot = paths.pushesUniforms && device.supports(Feature.PUSHED_UNIFORMS) ? program.pushableSlot() : -1;
        boolean onlyReads =
                (shaders.ownPixelMask | shaders.storageWriteMask | shaders.imageMask) == 0 && !shaders.hasSecondColor;
        streakKey = paths.streaks && onlyReads
                ? (long) barredKinds << Integer.SIZE | state.targetMask << Limits.TARGET_SLOTS | state.writtenTargetMask
                : -1;
    }

    private static GpuProgram withLogicOp(Draw draw) {
        Map<Integer, Format> formats = new HashMap<>();
        for (int rest = draw.state().writtenTargetMask & ~(1 << Limits.DEPTH_SLOT);
                rest != 0;
                rest = Slots.rest(rest)) {
            formats.put(
                    Slots.first(rest), draw.targets[Slots.first(rest)].surface().format());
        }
        try {
            return ((GpuProgram) draw.bindings.program()).applying(draw.state().logicOp, formats);
        } catch (ShaderException noSuchVariant) {
            throw new BadCommandException(
                    "this device has no logic ops, so the program must be GLSL that declares its colours with DB_COLOR and literal slots: "
                            + noSuchVariant.getMessage());
        }
    }

    static DrawSetup of(Draw draw, Device device, Paths paths) {
        if (draw.state().engineState instanceof DrawSetup setup) {
            return setup;
        }
        checkSupport(draw, device);
        DrawSetup setup = new DrawSetup(draw, device, paths);
        draw.state().engineState = setup;
        return setup;
    }

    private static void checkSupport(Draw draw, Device device) {
        PipelineState state = draw.state();
        if (state.depthClamp && !device.supports(Feature.DEPTH_CLAMP)) {
            throw new BadCommandException("the draw clamps depth, which this device cannot do");
        }
        for (int slot = 0; slot < Limits.COLOR_SLOTS; slot++) {
            if (Slots.has(state.targetMask, slot)) {
                Limits.checkSlot("colour slot", slot, device.capabilities().maxColorTargets());
                Format format = draw.targets[slot].surface().format();
                if (state.blends[slot].isEnabled() && !device.canBlend(format)) {
                    throw new BadCommandException(
                            "colour target %d is %s, which this device cannot blend".formatted(slot, format));
                }
            }
        }
    }

    /** See {@link TextureTraits}. Where the program cannot gain, any texture covers it. */
    long reach(long area) {
        return mayUnclamp ? TextureTraits.reachOf(area) : Rects.EMPTY;
    }

    PassPipelines pipelines(
            Topology topology, boolean restart, int textureTraits, OwnPixelSource ownPixels, boolean pushesUniforms) {
        PassPipelines found = knownPipelines(topology, restart, textureTraits, ownPixels, pushesUniforms);
        if (found == null) {
            found = new Variant(
                    pushesUniforms ? program.reading(ownPixels).pushingUniforms() : program.reading(ownPixels),
                    topology,
                    restart,
                    TextureTraits.constant(textureTraits, mayUnclamp));
            variants.put(lastKey, found);
            last = found;
        }
        return found;
    }

    /** Returns null instead of compiling anything. */
    @SuppressWarnings("EnumOrdinal") // The key never leaves this object.
    @Nullable
    PassPipelines knownPipelines(
            Topology topology, boolean restart, int textureTraits, OwnPixelSource ownPixels, boolean pushesUniforms) {
        int key = TextureTraits.constant(textureTraits, mayUnclamp) << 7
                | (pushesUniforms ? 1 << 6 : 0)
                | topology.ordinal() << 3
                | ownPixels.ordinal() << 1
                | (restart ? 1 : 0);
        if (key != lastKey) {
            last = variants.get(key);
            lastKey = key;
        }
        return last;
    }

    private final class Variant extends PassPipelines {
        private final GpuProgram shaders;
        private final Topology topology;
        private final boolean restart;
        private final int textureTraits;

        Variant(GpuProgram shaders, Topology topology, boolean restart, int textureTraits) {
            super(DrawSetup.this.skippable);
            this.shaders = shaders;
            this.topology = topology;
            this.restart = restart;
            this.textureTraits = textureTraits;
        }

        @Override
        protected PendingPipeline create(PassShape shape) {
            return shaders.pipeline(new GraphicsPipeline(
                    shaders.program,
                    shape,
                    topology,
                    restart,
                    attributes,
                    bindings,
                    shaders.shaders.ownPixelsAreStorage ? NOTHING_WRITTEN : List.of(state.blends),
                    deviceLogicOp,
                    state.depthStencil,
                    state.depthClamp,
                    state.cull,
                    state.front,
                    renderScale,
                    textureTraits));
        }
    }
}
