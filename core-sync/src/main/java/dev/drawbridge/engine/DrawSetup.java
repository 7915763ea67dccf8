package dev.drawbridge.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.PolygonMode;
import dev.drawbridge.ShaderException;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.format.FormatTable;
import dev.drawbridge.format.Limits;
import dev.drawbridge.plan.ColorKinds;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.PassPipelines;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Raster;
import dev.drawbridge.shader.GpuProgram;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Primitives;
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
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the device needs for one {@link PipelineState} and {@link Raster}: checked once, and kept in the state. */
final class DrawSetup {

    final PipelineState state;
    final GpuProgram program;
    final Raster raster;

    /** Whether the shader rounds its depth, for an image that holds 24 bits in floats. */
    final boolean roundsToFloats;

    /** Those of the state's other rasters; null where all its draws are plain. */
    private final @Nullable Map<Raster, DrawSetup> others;

    final StreamLayout[] streams = new StreamLayout[Limits.VERTEX_STREAMS];

    /** The widest stride, as the device sees it, of the streams that advance by vertex. */
    final int widestVertexStride;

    /** See {@link DrawCall#renumberable}. */
    final boolean renumberable;

    /** See {@link DrawCall#soleColor}. */
    final boolean soleColor;

    /** See {@link DrawCall#barredKinds}. */
    final int barredKinds;

    /** The uniform slot that goes as push constants when it is inline, or -1. */
    final int pushableSlot;

    final boolean mayUnclamp;

    final int ownPixelMask;

    /** Null unless it reads its own pixel. */
    final @Nullable OwnPixelUse ownPixels;

    /** Whether that is only ever from snapshots. */
    final boolean readsSnapshots;

    /** Whether it reads what its own primitives wrote, and the library may have to see to the order. */
    final boolean ordersOwnPixels;

    /** The {@link Dirty} bits of what such a draw can neither take over from the last, nor leave for the next. */
    final long neverHeld;

    /** Null unless the stencil is in alpha. */
    final @Nullable AlphaUse alpha;

    /** The state's key, with the tests that the device makes. */
    private final PipelineKey testsKey;

    /** That key, less what is set apart from pipelines. */
    private final PipelineKey builtKey;

    private final List<VertexLayout.Attribute> attributes = new ArrayList<>();
    private final List<GraphicsPipeline.VertexStream> bindings = new ArrayList<>();
    private final int renderScale;

    private final boolean skippable;
    private final Int2ObjectOpenHashMap<PassPipelines> variants = new Int2ObjectOpenHashMap<>();

    private int lastKey;
    private @Nullable PassPipelines last;

    private DrawSetup(Draw draw, Raster raster, Device device, Paths paths) {
        state = draw.state();
        this.raster = raster;
        alpha = state.key.alphaStencilBits() == 0 ? null : new AlphaUse(draw);
        testsKey = alpha == null ? state.key : alpha.deviceKey;
        builtKey = GraphicsPipeline.builtKey(testsKey, device);
        GpuProgram own =
                builtKey.logicOp() == state.key.logicOp() ? (GpuProgram) draw.bindings.program() : withLogicOp(draw);
        GpuProgram unstaged = alpha == null ? own : alpha.variantOf(own);
        // A shader sets one depth for all samples, so it rounds only one that it sets anyway.
        boolean inFloats = (state.samples == 1 ? !paths.device.depth24() : own.shaders.setsDepth) && usesDepth24(draw);
        unstaged = inFloats && !unstaged.roundsDepth() ? unstaged.roundingDepth() : unstaged;
        roundsToFloats = inFloats && unstaged.roundsDepth();
        unstaged = switch (raster) {
            case BIASED -> unstaged.biasingDepth();
            case SCALED_POINTS -> unstaged.scalingPoints();
            case PLAIN, THIN_LINES -> unstaged;
        };
        others = raster == Raster.PLAIN
                        && (roundsToFloats
                                || paths.renderScale > 1
                                || state.key.polygonMode() != PolygonMode.FILL
                                || state.key.lineWidth() != 1)
                ? new EnumMap<>(Raster.class)
                : null;
        ownPixelMask = unstaged.shaders.ownPixelMask;
        ownPixels = ownPixelMask == 0 ? null : new OwnPixelUse(draw, unstaged, alpha, builtKey.logicOp());
        program = ownPixels == null ? unstaged : ownPixels.program;
        if (ownPixels != null) {
            ownPixels.leaveBlendingToShader(builtKey);
        }
        if (paths.eager) {
            // It may be needed once the learned passes have been asked, which cannot be done twice.
            program.reading(OwnPixelSource.SNAPSHOT);
        }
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
        renumberable = widest != 0 && !program.shaders.readsVertexIndex;
        ShaderInterface shaders = program.shaders;
        mayUnclamp = paths.unclampsFetches && shaders.textureMask != 0 && program.mayFetchTexels();
        pushableSlot = paths.pushesUniforms && device.supports(Feature.PUSHED_UNIFORMS) ? program.pushableSlot() : -1;
        soleColor = shaders.hasSecondColor;
        readsSnapshots = ownPixelMask != 0 && !shaders.ownPixelsAreAttachments;
        boolean unordered = paths.ownPixels != Paths.OwnPixels.TILE || paths.eager || readsSnapshots;
        boolean splitsForStencil = alpha != null && alpha.needsOrder(ownPixelMask);
        ordersOwnPixels = (ownPixels != null && ownPixels.feedsBack && unordered) || splitsForStencil;
        boolean choosesRung = (ownPixelMask != 0 && unordered) || splitsForStencil;
        neverHeld = (shaders.storageWriteMask | shaders.imageMask) != 0 ? Dirty.ALL : choosesRung ? Dirty.AREA : 0;
    }

    private boolean usesDepth24(Draw draw) {
        DepthStencil tests = state.key.depthStencil();
        return (tests.depthCompare() != Compare.ALWAYS || tests.writesDepth())
                && (FormatTable.hasDepth24(
                                draw.targets[Limits.DEPTH_SLOT].surface().format())
                        || (alpha != null && alpha.widensDepth));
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
            return ((GpuProgram) draw.bindings.program())
                    .applying(draw.state().key.logicOp(), formats);
        } catch (ShaderException noSuchVariant) {
            throw new BadCommandException(
                    "this device has no logic ops, so the program must be GLSL that declares its colours with DB_COLOR and literal slots: "
                            + noSuchVariant.getMessage());
        }
    }

    static DrawSetup of(Draw draw, Device device, Paths paths) {
        DrawSetup plain = (DrawSetup) draw.state().engineState;
        if (plain == null) {
            checkSupport(draw, device);
            plain = new DrawSetup(draw, Raster.PLAIN, device, paths);
            draw.state().engineState = plain;
        }
        return plain.others == null ? plain : plain.forRaster(draw, plain.others, device, paths);
    }

    private DrawSetup forRaster(Draw draw, Map<Raster, DrawSetup> known, Device device, Paths paths) {
        PolygonMode drawn = Primitives.drawnAs(draw.primitive, state.key.polygonMode());
        boolean isPolygon = Primitives.isPolygon(draw.primitive);
        checkSupport(drawn, isPolygon, device);
        Raster unscaled =
                isPolygon && roundsToFloats && draw.dynamic.depthBiasConstant != 0 ? Raster.BIASED : Raster.PLAIN;
        Raster wanted =
                switch (drawn) {
                    case POINT -> renderScale > 1 ? Raster.SCALED_POINTS : unscaled;
                    case LINE -> renderScale % 2 == 0 && !builtKey.scalesLines() ? Raster.THIN_LINES : unscaled;
                    case FILL -> unscaled;
                };
        DrawSetup setup = wanted == Raster.PLAIN ? this : known.get(wanted);
        if (setup == null) {
            setup = new DrawSetup(draw, wanted, device, paths);
            known.put(wanted, setup);
        }
        return setup;
    }

    private void checkSupport(PolygonMode drawn, boolean isPolygon, Device device) {
        if (drawn == PolygonMode.LINE && state.key.lineWidth() != 1 && !device.supports(Feature.WIDE_LINES)) {
            throw new BadCommandException(
                    "the line width is %s, and this device's lines are all 1 wide".formatted(state.key.lineWidth()));
        }
        if (isPolygon
                && drawn != PolygonMode.FILL
                && !device.supports(drawn == PolygonMode.LINE ? Feature.POLYGON_LINES : Feature.POLYGON_POINTS)) {
            throw new BadCommandException("the polygon mode is %s, which this device lacks".formatted(drawn));
        }
    }

    private static void checkSupport(Draw draw, Device device) {
        PipelineState state = draw.state();
        if (state.samples > 1 && state.key.logicOp() != LogicOp.COPY && !device.supports(Feature.LOGIC_OP)) {
            throw new BadCommandException("this device has no logic ops, so a multisampled target cannot have one");
        }
        if (state.key.depthClamp() && !device.supports(Feature.DEPTH_CLAMP)) {
            throw new BadCommandException("the draw clamps depth, which this device cannot do");
        }
        for (int slot = 0; slot < Limits.COLOR_SLOTS; slot++) {
            if (Slots.has(state.targetMask, slot)) {
                Limits.checkSlot("colour slot", slot, device.capabilities().maxColorTargets());
                Format format = draw.targets[slot].surface().format();
                if (state.key.blend(slot).isEnabled() && !device.canBlend(format)) {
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

    @SuppressWarnings("EnumOrdinal") // The key never leaves this object.
    PassPipelines pipelines(
            Topology topology, boolean restart, int textureTraits, OwnPixelSource source, boolean pushesUniforms) {
        int traits = TextureTraits.constant(textureTraits, mayUnclamp);
        int key = traits << 7
                | (pushesUniforms ? 1 << 6 : 0)
                | topology.ordinal() << 3
                | source.ordinal() << 1
                | (restart ? 1 : 0);
        PassPipelines found = key == lastKey ? last : null;
        if (found == null) {
            found = variants.get(key);
            if (found == null) {
                GpuProgram shaders = source == OwnPixelSource.INTERLOCK
                        ? Objects.requireNonNull(ownPixels).interlocked()
                        : program.reading(source);
                found = new Variant(pushesUniforms ? shaders.pushingUniforms() : shaders, topology, restart, traits);
                variants.put(key, found);
            }
            last = found;
            lastKey = key;
        }
        return found;
    }

    private final class Variant extends PassPipelines {
        private final GpuProgram shaders;
        private final Topology topology;
        private final boolean restart;
        private final int textureTraits;

        Variant(GpuProgram shaders, Topology topology, boolean restart, int textureTraits) {

            this.shaders = shaders;
            this.topology = topology;
            this.restart = restart;
            this.textureTraits = textureTraits;
        }

        @Override
        protected Choice create(PassShape shape) {
            GraphicsPipeline description = new GraphicsPipeline(
                    shaders.program,
                    shape,
                    topology,
                    restart,
                    attributes,
                    bindings,
                    GraphicsPipeline.keyFor(topology, builtKey),
                    renderScale,
                    textureTraits);
            return new Choice(shaders.pipeline(description), testsKey, skippable);
        }
    }
}
