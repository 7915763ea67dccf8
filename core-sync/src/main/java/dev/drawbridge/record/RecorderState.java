package dev.drawbridge.record;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.IndexType;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.Limits;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.Primitives;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.SurfaceBinding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that state calls set. */
final class RecorderState {
    final Draw draw = new Draw();
    final Bindings bindings = draw.bindings;
    final FixedState fixed = new FixedState();
    final DrawPromises promises = new DrawPromises();
    private final ResolvedTextures textures = new ResolvedTextures();
    private final ByteBuffer pushed =
            ByteBuffer.allocate(Limits.PUSH_CONSTANT_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    @Nullable
    ProgramHandle program;

    /** Whether the last command was a draw that the next may {@linkplain Engine#continueStreak continue}. */
    boolean inStreak;

    boolean indicesBound;
    int uniformsBound;
    int storageBound;
    int regionsBound;
    int texturesBound;
    int decodedBound;
    int imagesBound;
    int imagesWritable;
    int targetsBound;
    long scissor = Rects.ALL;

    /** The rectangle that all bound targets share. */
    long area = Rects.ALL;

    /** Engines tell changed state by its version, so two states that take turns must count from far apart. */
    RecorderState(long firstVersion) {
        draw.dynamic.version = firstVersion;
        bindings.pushConstantsVersion = firstVersion;
        Stream.of(draw.targets, bindings.textures)
                .flatMap(Arrays::stream)
                .forEach(binding -> binding.version = firstVersion);
    }

    void reset() {
        promises.clear();
        inStreak = false;
        program = null;
        indicesBound = false;
        uniformsBound = 0;
        storageBound = 0;
        texturesBound = 0;
        imagesBound = 0;
        draw.occlusionQuery = Recorder.NO_QUERY;
        scissor = Rects.ALL;
        draw.primitiveRestart = false;
        draw.dynamic.reset();
        Arrays.fill(bindings.pushConstants, 0);
        bindings.pushConstantsVersion++;
        for (int slot = 0; slot < Limits.TARGET_SLOTS; slot++) {
            bindTarget(slot, null);
        }
        fixed.reset();
    }

    /** Says whether a draw without indices has the primitive of the last, and a range that needs no more checks. */
    boolean mayRepeat(Primitive primitive, int first, int count) {
        return primitive == draw.primitive
                && !promises.aboutPixels
                && count > 0
                && count <= Limits.DRAW_VERTICES
                && first >= 0
                && first <= Integer.MAX_VALUE - count
                && Primitives.usedVertices(primitive, count) == count;
    }

    /** Returns the pipeline state if a draw has had it before. Needs the lock. */
    @Nullable
    PipelineState knownPipeline() {
        return program == null ? null : program.knownState(fixed);
    }

    void bindStorage(int slot, long address, long sizeBytes, Access access, boolean region) {
        Limits.checkSlot("storage slot", slot, Limits.STORAGE_SLOTS);
        BufferBinding binding = bindings.storage[slot];
        Limits.checkSpan(binding.name, address, sizeBytes);
        binding.access = Objects.requireNonNull(access, "access");
        binding.bindGuest(address, sizeBytes);
        inStreak &= sizeBytes > 0 && !region && !Slots.has(regionsBound, slot);
        bindings.changedStorage |= 1 << slot;
        storageBound = Slots.with(storageBound, slot, sizeBytes > 0);
        regionsBound = Slots.with(regionsBound, slot, region);
    }

    @SuppressWarnings("ReferenceEquality") // Only saves a store.
    void bindTexture(int slot, @Nullable TextureSource source, Sampler sampler) {
        Limits.checkSlot("texture slot", slot, Limits.TEXTURE_SLOTS);
        SurfaceBinding binding = bindings.textures[slot];
        inStreak &= source != null;
        bindings.changedTextures |= 1 << slot;
        if (binding.sampler != Objects.requireNonNull(sampler, "sampler")) {
            binding.sampler = sampler;
        }
        binding.bind(source instanceof Surface surface ? surface : null);
        if (source instanceof Texture texture) {
            bindings.decoded[slot] = textures.of(texture);
        }
        texturesBound = Slots.with(texturesBound, slot, source != null);
        decodedBound = Slots.with(decodedBound, slot, source instanceof Texture);
    }

    void bindImage(int slot, @Nullable Surface surface, Access access) {
        Limits.checkSlot("storage image slot", slot, Limits.IMAGE_SLOTS);
        imagesWritable = Slots.with(imagesWritable, slot, Objects.requireNonNull(access, "access") != Access.READ);
        bindings.images[slot].bind(surface);
        imagesBound = Slots.with(imagesBound, slot, surface != null);
    }

    void bindTarget(int slot, @Nullable Surface surface) {
        SurfaceBinding binding = draw.targets[slot];
        if (surface != null && surface.format().hasDepth() != (slot == Limits.DEPTH_SLOT)) {
            throw new BadCommandException(binding.name + " cannot be " + surface);
        }
        if (binding.bind(surface)) {
            inStreak = false;
            fixed.format(slot, surface == null ? null : surface.format());
            targetsBound = Slots.with(targetsBound, slot, surface != null);
            area = Rects.ALL;
            for (int rest = targetsBound; rest != 0; rest = Slots.rest(rest)) {
                Surface target = draw.targets[Slots.first(rest)].surface();
                area = Rects.intersection(area, Rects.ofSize(0, 0, target.width(), target.height()));
            }
        }
    }

    /** Returns the stream's binding, having checked and stored the stride. */
    BufferBinding stream(int stream, int strideBytes) {
        Limits.checkSlot("vertex stream", stream, Limits.VERTEX_STREAMS);
        Limits.check("vertex stride", strideBytes, 0, Limits.STRIDE_BYTES);

        fixed.stride(stream, strideBytes);
        draw.streams[stream].strideBytes = strideBytes;
        return draw.streams[stream];
    }

    BufferBinding indices(IndexType type) {

        draw.indexType = Objects.requireNonNull(type, "type");
        indicesBound = true;
        return draw.indices;
    }

    BufferBinding uniforms(int slot, int sizeBytes) {
        Limits.checkSlot("uniform slot", slot, Limits.UNIFORM_SLOTS);
        Limits.check("uniform size", sizeBytes, 0, Limits.UNIFORM_BYTES);
        uniformsBound = Slots.with(uniformsBound, slot, sizeBytes > 0);
        inStreak &= sizeBytes > 0;
        bindings.changedUniforms |= 1 << slot;
        return bindings.uniforms[slot];
    }

    void pushConstants(ByteBuffer data) {
        int bytes = Limits.check("push constant size", data.remaining(), 0, Limits.PUSH_CONSTANT_BYTES);
        data.get(data.position(), pushed.array(), 0, bytes);
        Arrays.fill(pushed.array(), bytes, Limits.PUSH_CONSTANT_BYTES, (byte) 0);
        for (int pair = 0; pair < bindings.pushConstants.length; pair++) {
            bindings.pushConstants[pair] = pushed.getLong(pair * Long.BYTES);
        }
        bindings.pushConstantsVersion++;
    }

    void viewport(float x, float y, float width, float height, float minDepth, float maxDepth) {
        boolean fits = width >= 0 && isWithinSide(x) && isWithinSide(y) && isWithinSide(width) && isWithinSide(height);
        if (!fits || !isDepth(minDepth) || !isDepth(maxDepth)) {
            throw new BadCommandException(("viewport %s, %s, %s x %s with depth %s to %s: the width is at least 0,"
                            + " the rest within %d of 0, and depths from 0 to 1")
                    .formatted(x, y, width, height, minDepth, maxDepth, Limits.SURFACE_SIDE));
        }
        float[] old = draw.dynamic.viewport;
        if (!draw.dynamic.viewportFollowsTargets
                && old[0] == x
                && old[1] == y
                && old[2] == width
                && old[3] == height
                && old[4] == minDepth
                && old[5] == maxDepth) {
            return;
        }
        DynamicState dynamic = changeDynamic();
        dynamic.viewportFollowsTargets = false;
        dynamic.viewport[0] = x;
        dynamic.viewport[1] = y;
        dynamic.viewport[2] = width;
        dynamic.viewport[3] = height;
        dynamic.viewport[4] = minDepth;
        dynamic.viewport[5] = maxDepth;
    }

    void scissor(long rect) {
        inStreak &= rect == scissor;
        scissor = rect;
    }

    void occlusionQuery(int query) {
        inStreak &= query == draw.occlusionQuery;
        draw.occlusionQuery = query;
    }

    DynamicState changeDynamic() {
        draw.dynamic.version++;
        return draw.dynamic;
    }

    /** Returns the program, which must be open and of the kind that the command needs. Needs the lock. */
    ProgramHandle program(boolean compute) {
        ProgramHandle current = program;
        if (current == null || current.compute != compute || current.isClosed()) {
            throw unfit(current, compute);
        }
        return current;
    }

    private static BadCommandException unfit(@Nullable ProgramHandle program, boolean compute) {
        String fault = program == null
                ? "none is set"
                : program.isClosed() ? "the one set is closed" : "the one set is of the other kind";
        return new BadCommandException((compute
                        ? "a dispatch needs a compute program, but "
                        : "a draw needs a program with vertex and fragment shaders, but ")
                + fault);
    }

    static boolean isDepth(float value) {
        return value >= 0 && value <= 1;
    }

    private static boolean isWithinSide(float value) {
        return Math.abs(value) <= Limits.SURFACE_SIDE;
    }
}
