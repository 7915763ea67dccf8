package dev.drawbridge.agx.engine;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Recorder;
import dev.drawbridge.agx.AgxBinding;
import dev.drawbridge.agx.codec.Room;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.ResolvedSurface;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lists the bindings of one command, and decides which of them are copied to the arena. */
final class Binder {
    private final Arena arena;
    private final Claims claims;
    private final Tally tally;
    private final long privateVersionBytes;
    private final long queriesAddress;
    private final long queriesPhysical;

    private final List<Bound> pool = new ArrayList<>();
    private final ObjectArrayList<Bound> bounds = new ObjectArrayList<>();
    private final List<AgxBinding> view = Collections.unmodifiableList(bounds);
    private final Room room = new Room();
    private boolean unlisted;

    private final Room pushConstants = new Room();
    private long pushConstantsVersion = -1;

    Binder(Setup setup, Arena arena, Claims claims) {
        this.arena = arena;
        this.claims = claims;
        tally = setup.tally();
        privateVersionBytes =
                setup.options().get(Option.PRIVATE_VERSIONS) ? setup.options().get(Option.PRIVATE_VERSION_BYTES) : 0;
        queriesAddress = setup.queue().timestampAddress();
        queriesPhysical = claims.newPlace(queriesAddress, (long) Limits.QUERIES * Long.BYTES);
    }

    /** Forgets what lies in the arena, which lasts only as long as its batch. */
    void startBatch() {
        pushConstantsVersion = -1;
    }

    int size() {
        return bounds.size();
    }

    Bound get(int index) {
        return bounds.get(index);
    }

    List<AgxBinding> forDriver() {
        return view;
    }

    boolean isUnlisted() {
        return unlisted;
    }

    boolean usesOrderedInPlace() {
        for (int i = 0; i < size(); i++) {
            Span span = get(i).span;
            if (span != null && !span.isFenced()) {
                return true;
            }
        }
        return false;
    }

    void bindShaders(Bindings bindings) {
        startCommand();
        unlisted = bindings.unlistedMask != 0;
        bindPushConstants(bindings);
        for (int rest = bindings.uniformMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            bindBuffer(next(AgxBinding.Use.UNIFORMS, slot, false), bindings.uniforms[slot]);
        }
        for (int rest = bindings.storageMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            Bound storage = next(AgxBinding.Use.STORAGE, slot, Slots.has(bindings.writeMask, slot));
            bindBuffer(storage, bindings.storage[slot]).unlisted = Slots.has(bindings.unlistedMask, slot);
        }
        for (int rest = bindings.imageMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            bindSurface(
                    next(AgxBinding.Use.STORAGE_IMAGE, slot, Slots.has(bindings.imageWriteMask, slot)),
                    bindings.images[slot]);
        }
        for (int rest = bindings.decodedMask; rest != 0; rest = Slots.rest(rest)) {
            bindParts(Slots.first(rest), bindings.textures[Slots.first(rest)]);
        }
        for (int rest = bindings.surfaceMask(); rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            SurfaceBinding texture = bindings.textures[slot];
            if (texture.textureIfBound() == null) {
                bindSurface(next(AgxBinding.Use.TEXTURE, slot, false), texture);
            } else {
                bindPart(AgxBinding.Use.TEXTURE, slot, texture, texture.span());
            }
        }
    }

    private void bindParts(int slot, SurfaceBinding binding) {
        ResolvedTexture source = binding.texture();
        if (source.hasHoles()) {
            throw new BadCommandException(
                    "%s is %s, which is not all mapped; the AGX backend binds a texture whole, whatever is promised"
                            .formatted(binding.name, source.texture));
        }
        if (source.texture.swap() != ByteSwap.NONE
                || source.texture.paletteSwap() != ByteSwap.NONE
                || source.texture.decoder() != null) {
            throw new BadCommandException("%s is %s; the AGX backend takes no ByteSwap and no TexelDecoder"
                    .formatted(binding.name, source.texture));
        }
        for (int part = 0; part < source.runs.size(); part++) {
            bindPart(AgxBinding.Use.TEXTURE, slot, binding, source.runs.get(part).span);
        }
        if (source.palette != null) {
            bindPart(AgxBinding.Use.PALETTE, slot, binding, source.palette);
        }
    }

    private void bindPart(AgxBinding.Use use, int slot, SurfaceBinding binding, Span span) {
        Bound bound = next(use, slot, false);
        bound.texture = binding.textureIfBound();
        bound.sampler = binding.sampler;
        bindGuest(bound, span);
    }

    void bindDraw(Draw draw) {
        bindShaders(draw.bindings);
        if (draw.occlusionQuery != Recorder.NO_QUERY) {
            placeOnQueries(next(AgxBinding.Use.OCCLUSION_QUERY, 0, true), draw.occlusionQuery, 1);
        }
        PipelineState state = draw.state();
        for (ByteSwap swap : state.swaps) {
            refuseSwap("an attribute", swap);
        }
        for (int rest = state.streamMask; rest != 0; rest = Slots.rest(rest)) {
            int stream = Slots.first(rest);
            bindBuffer(next(AgxBinding.Use.VERTICES, stream, false), draw.streams[stream]).strideBytes =
                    state.strideBytes[stream];
        }
        if (draw.indexed) {
            bindBuffer(next(AgxBinding.Use.INDICES, 0, false), draw.indices).strideBytes = draw.indexType.sizeBytes();
        }
        // A pass stores its tiles, so even a target that is only tested counts as written.
        for (int rest = state.targetMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            bindSurface(next(AgxBinding.Use.TARGET, slot, true), draw.targets[slot]);
        }
    }

    void bindClear(int slot, SurfaceBinding target) {
        startCommand();
        bindSurface(next(AgxBinding.Use.TARGET, slot, true), target);
    }

    /** Starts a transfer, whose destination is binding 0 and whose source is binding 1. */
    void bindDestination(Span destination) {
        checkDestination(destination);
        startCommand();
        bindGuest(next(AgxBinding.Use.TRANSFER, 0, true), destination);
    }

    static void checkDestination(Span destination) {
        if (destination.overlapsItself()) {
            throw new BadCommandException(
                    "the destination [0x%x, 0x%x) holds some bytes twice, and one launch cannot order those writes"
                            .formatted(destination.address(), destination.address() + destination.bytes()));
        }
    }

    void bindSource(Span source) {
        bindGuest(next(AgxBinding.Use.TRANSFER, 1, false), source);
    }

    void bindSource(ByteBuffer data, int sizeBytes) {
        bindInline(next(AgxBinding.Use.TRANSFER, 1, false), data, data.position(), sizeBytes);
    }

    void bindQueries(int firstQuery, int queryCount) {
        placeOnQueries(next(AgxBinding.Use.TRANSFER, 1, false), firstQuery, queryCount);
    }

    void bindQueryAsDestination(int query) {
        startCommand();
        placeOnQueries(next(AgxBinding.Use.TRANSFER, 0, true), query, 1);
    }

    private void placeOnQueries(Bound bound, long first, long count) {
        bound.placeInScratch(
                queriesAddress + first * Long.BYTES, queriesPhysical + first * Long.BYTES, count * Long.BYTES);
    }

    private void bindPushConstants(Bindings bindings) {
        if (pushConstantsVersion != bindings.pushConstantsVersion) {
            arena.reserve(Limits.PUSH_CONSTANT_BYTES, pushConstants);
            for (int i = 0; i < bindings.pushConstants.length; i++) {
                pushConstants.buffer.putLong(pushConstants.offset + i * Long.BYTES, bindings.pushConstants[i]);
            }
            pushConstantsVersion = bindings.pushConstantsVersion;
        }
        next(AgxBinding.Use.PUSH_CONSTANTS, 0, false).placeInArena(pushConstants.address, Limits.PUSH_CONSTANT_BYTES);
    }

    private Bound bindBuffer(Bound bound, BufferBinding buffer) {
        refuseSwap(buffer.name, buffer.swap());
        bound.skippedBytes = buffer.consumedOffset;
        ByteBuffer inline = buffer.inline;
        if (inline != null) {
            bindInline(bound, inline, (int) buffer.consumedOffset, buffer.consumedBytes);
        } else {
            bindGuest(bound, buffer.span);
        }
        return bound;
    }

    private static void refuseSwap(String what, ByteSwap swap) {
        if (swap != ByteSwap.NONE) {
            throw new BadCommandException("%s is swapped %s; the AGX backend takes no ByteSwap".formatted(what, swap));
        }
    }

    private void bindSurface(Bound bound, SurfaceBinding surface) {
        if (!((ResolvedSurface) surface.source()).layout.isPlain()) {
            throw new BadCommandException("%s is %s; the AGX backend takes only linear, little-endian surfaces"
                    .formatted(surface.name, surface.surface()));
        }
        if (surface.surface().samples() > 1) {
            throw new BadCommandException("%s is %s; the AGX backend takes no multisampled target"
                    .formatted(surface.name, surface.surface()));
        }
        bound.surface = surface.surface();
        bound.sampler = surface.sampler;
        bindGuest(bound, surface.span());
    }

    private void bindInline(Bound bound, ByteBuffer data, int index, int sizeBytes) {
        arena.reserve(sizeBytes, room);
        room.buffer.put(room.offset, data, index, sizeBytes);
        bound.placeInArena(room.address, sizeBytes);
    }

    private void bindGuest(Bound bound, Span span) {
        if (bound.isWritten() || span.isFenced() || span.bytes() > privateVersionBytes || claims.isClaimed(span)) {
            bound.placeInGuest(span, claims);
            return;
        }
        arena.reserve((int) span.bytes(), room);
        Claims.copyOut(span, room.buffer, room.offset);
        bound.placeInArena(room.address, span.bytes());
        tally.count(Counter.PRIVATE_VERSIONS);
        tally.add(Counter.UPLOADED_BYTES, span.bytes());
    }

    private void startCommand() {
        bounds.clear();
        unlisted = false;
    }

    private Bound next(AgxBinding.Use use, int slot, boolean writes) {
        if (bounds.size() == pool.size()) {
            pool.add(new Bound());
        }
        Bound bound = pool.get(bounds.size()).reset(use, slot, writes);
        bounds.add(bound);
        return bound;
    }
}
