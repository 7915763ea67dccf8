package dev.drawbridge.record;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.IndexType;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Promises;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.TextureSource;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.Winding;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.Dirty;
import dev.drawbridge.spi.DynamicState;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.Rects;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Checks the calling thread, then stores state or passes a command on. */
final class GuestRecorder implements Recorder {
    private static final long NO_WINDOW = Long.MAX_VALUE;

    private final Gate gate;
    private final Commands commands;
    private final DrawCommands draws;
    private final AtomicReference<@Nullable Thread> owner = new AtomicReference<>();
    private final RecorderState state = new RecorderState(0);
    private final PipelineKey key = state.fixed.key;
    private final BitSet usedQueries = new BitSet(Limits.QUERIES);
    private final BuiltInDraws builtIns;
    private final ClearValues clearValues = new ClearValues();

    GuestRecorder(Gate gate, Commands commands) {
        this.gate = gate;
        this.commands = commands;
        draws = commands.draws;
        builtIns = new BuiltInDraws(gate, commands);
    }

    /** Returns the state, if the calling thread may record. */
    private RecorderState state() {
        if (owner.get() != Thread.currentThread()) {
            claim();
        }
        return state;
    }

    private Commands commands() {
        state();
        return commands;
    }

    private void claim() {
        gate.checkOpen();
        Thread other = owner.compareAndExchange(null, Thread.currentThread());
        if (other != null && (other.isAlive() || !owner.compareAndSet(other, Thread.currentThread()))) {
            throw new IllegalStateException(
                    "thread '%s' cannot record: thread '%s' owns the recorder until it calls handOver()"
                            .formatted(Thread.currentThread().getName(), other.getName()));
        }
    }

    void disown() {
        owner.set(null);
    }

    @Override
    public void handOver() {
        state();
        disown();
    }

    @Override
    public void program(Program program) {
        if (!(program instanceof ProgramHandle handle) || handle.gate != gate) {
            throw new BadCommandException("the program was not made by this Drawbridge");
        }
        state().program(handle);
    }

    @Override
    public void vertexLayout(VertexLayout layout) {
        state().mark(Dirty.PIPELINE, state.fixed.layout(layout));
    }

    @Override
    public void vertices(int stream, long address, int strideBytes) {
        state().bindStream(stream, address, strideBytes, NO_WINDOW);
    }

    @Override
    public void vertices(int stream, long address, int strideBytes, long windowBytes) {
        // Taken as unsigned, like an address.
        state().bindStream(stream, address, strideBytes, windowBytes < 0 ? NO_WINDOW : windowBytes);
    }

    @Override
    public void vertices(int stream, ByteBuffer data, int strideBytes) {
        state().bindStream(stream, data, strideBytes);
    }

    @Override
    public void indices(IndexType type, long address) {
        indices(type, address, ByteSwap.NONE);
    }

    @Override
    public void indices(IndexType type, long address, ByteSwap swap) {
        state().bindIndices(type, address, NO_WINDOW, swap);
    }

    @Override
    public void indices(IndexType type, ByteBuffer data) {
        state().bindIndices(type, data);
    }

    @Override
    public void primitiveRestart(boolean enabled) {
        state().primitiveRestart(enabled);
    }

    @Override
    public void uniforms(int slot, long address, int sizeBytes) {
        uniforms(slot, address, sizeBytes, ByteSwap.NONE);
    }

    @Override
    public void uniforms(int slot, long address, int sizeBytes, ByteSwap swap) {
        state().bindUniforms(slot, address, sizeBytes, swap);
    }

    @Override
    public void uniforms(int slot, ByteBuffer data) {
        state().bindUniforms(slot, data);
    }

    @Override
    public void pushConstants(ByteBuffer data) {
        state().pushConstants(data);
    }

    @Override
    public void storage(int slot, long address, long sizeBytes, Access access) {
        state().bindStorage(slot, address, sizeBytes, access, false);
    }

    @Override
    public void region(int slot, long address, long sizeBytes) {
        state().bindStorage(slot, address, sizeBytes, Access.READ_WRITE, true);
    }

    @Override
    public void texture(int slot, @Nullable TextureSource source, Sampler sampler) {
        state().bindTexture(slot, source, sampler);
    }

    @Override
    public void storageImage(int slot, @Nullable Surface surface, Access access) {
        state().bindImage(slot, surface, access);
    }

    @Override
    public void colorTarget(int slot, @Nullable Surface surface) {
        Limits.checkSlot("colour slot", slot, Limits.COLOR_SLOTS);
        state().bindTarget(slot, surface);
    }

    @Override
    public void depthTarget(@Nullable Surface surface) {
        state().bindTarget(Limits.DEPTH_SLOT, surface);
    }

    @Override
    public void viewport(float x, float y, float width, float height, float minDepth, float maxDepth) {
        state().viewport(x, y, width, height, minDepth, maxDepth);
    }

    @Override
    public void scissor(int x, int y, int width, int height) {
        state().scissor(Rects.ofSize(x, y, width, height));
    }

    @Override
    public void blend(int slot, Blend blend) {
        Limits.checkSlot("colour slot", slot, Limits.COLOR_SLOTS);
        state().mark(Dirty.PIPELINE, key.blend(slot, blend));
    }

    @Override
    public void logicOp(LogicOp op) {
        state().mark(Dirty.PIPELINE, key.logicOp(op));
    }

    @Override
    public void blendConstant(float red, float green, float blue, float alpha) {
        float[] constant = state().changeDynamic().blendConstant;
        constant[0] = red;
        constant[1] = green;
        constant[2] = blue;
        constant[3] = alpha;
    }

    @Override
    public void depthStencil(DepthStencil tests) {
        state().mark(Dirty.PIPELINE, key.depthStencil(tests));
    }

    @Override
    public void stencilInAlpha(int bits) {
        Limits.check("the number of stencil bits in alpha", bits, 0, Byte.SIZE);
        state().mark(Dirty.PIPELINE | Dirty.TARGETS, key.alphaStencilBits(bits));
    }

    @Override
    public void stencilReference(int front, int back) {
        Limits.check("front stencil reference", front, 0, 0xFF);
        Limits.check("back stencil reference", back, 0, 0xFF);
        DynamicState dynamic = state().changeDynamic();
        dynamic.frontStencilReference = front;
        dynamic.backStencilReference = back;
    }

    @Override
    public void depthBias(float constantFactor, float slopeFactor) {
        if (!Float.isFinite(constantFactor) || !Float.isFinite(slopeFactor)) {
            throw new BadCommandException(
                    "depth bias %s with slope %s is not finite".formatted(constantFactor, slopeFactor));
        }
        DynamicState dynamic = state().changeDynamic();
        dynamic.depthBiasConstant = constantFactor;
        dynamic.depthBiasSlope = slopeFactor;
    }

    @Override
    public void depthClamp(boolean enabled) {
        state().mark(Dirty.PIPELINE, key.depthClamp(enabled));
    }

    @Override
    public void cull(Cull cull, Winding front) {
        state().mark(Dirty.PIPELINE, key.cull(cull, Objects.requireNonNull(front, "front")));
    }

    @Override
    public void lastProvokingVertex(boolean enabled) {
        state().mark(Dirty.PIPELINE, key.lastProvokes(enabled));
    }

    @Override
    public void occlusionQuery(int query) {
        state().draw.occlusionQuery = Limits.check("query", query, NO_QUERY, Limits.QUERIES - 1);
        if (query != NO_QUERY) {
            usedQueries.set(query);
        }
    }

    /** Has every query read as zero, with no command for those that never held anything else. */
    void resetQueries() {
        usedQueries.stream().forEach(this::resetQuery);
    }

    @Override
    public void resetState() {
        state().reset();
    }

    @Override
    public Promises promise() {
        return state().promises;
    }

    @Override
    public void draw(Primitive primitive, int firstVertex, int vertexCount) {
        draw(primitive, firstVertex, vertexCount, 0, 1);
    }

    @Override
    public void draw(Primitive primitive, int firstVertex, int vertexCount, int firstInstance, int instanceCount) {
        draws.draw(state(), primitive, false, firstVertex, vertexCount, 0, firstInstance, instanceCount);
    }

    @Override
    public void drawIndexed(Primitive primitive, int firstIndex, int indexCount, int baseVertex) {
        drawIndexed(primitive, firstIndex, indexCount, baseVertex, 0, 1);
    }

    @Override
    public void drawIndexed(
            Primitive primitive, int firstIndex, int indexCount, int baseVertex, int firstInstance, int instanceCount) {
        draws.draw(state(), primitive, true, firstIndex, indexCount, baseVertex, firstInstance, instanceCount);
    }

    @Override
    public void dispatch(int groupsX, int groupsY, int groupsZ) {
        commands.dispatch(state(), groupsX, groupsY, groupsZ);
    }

    @Override
    public void clearColor(int slot, double red, double green, double blue, double alpha) {
        commands.clear(state(), slot, clearValues.color(state, slot, red, green, blue, alpha));
    }

    @Override
    public void clearColor(int slot, double red, double green, double blue, double alpha, int writeMask) {
        if (Limits.check("write mask", writeMask, 0, Blend.OFF.writeMask()) == Blend.OFF.writeMask()) {
            clearColor(slot, red, green, blue, alpha);
        } else {
            ClearValue value = clearValues.color(state(), slot, red, green, blue, alpha);
            builtIns.clearColor(state, slot, value, writeMask);
        }
    }

    @Override
    public void clearDepth(float depth) {
        commands.clear(state(), Limits.DEPTH_SLOT, clearValues.depth(state, depth));
    }

    @Override
    public void clearStencil(int value) {
        clearStencil(value, 0xFF);
    }

    @Override
    public void clearStencil(int value, int writeMask) {
        if (Limits.check("stencil write mask", writeMask, 0, 0xFF) == 0xFF && key.alphaStencilBits() == 0) {
            commands.clear(state(), Limits.DEPTH_SLOT, clearValues.stencil(state, value));
        } else {
            builtIns.clearStencil(state(), clearValues.stencil(state, value), writeMask);
        }
    }

    @Override
    public void blit(Surface source, Rect from, Surface destination, Rect to, Sampler.Filter filter) {
        state();
        builtIns.blit(source, from, destination, to, filter);
    }

    @Override
    public void copy(long sourceAddress, long destinationAddress, long sizeBytes) {
        commands().copy(sourceAddress, destinationAddress, sizeBytes);
    }

    @Override
    public void copy(
            long sourceAddress,
            int sourcePitchBytes,
            long destinationAddress,
            int destinationPitchBytes,
            int rowBytes,
            int rows) {
        commands().copy(sourceAddress, sourcePitchBytes, destinationAddress, destinationPitchBytes, rowBytes, rows);
    }

    @Override
    public void fill(long address, long sizeBytes, int pattern) {
        commands().fill(address, sizeBytes, pattern);
    }

    @Override
    public void upload(long address, ByteBuffer data) {
        commands().upload(address, data);
    }

    @Override
    public void barrier() {
        commands().mark(Engine::barrier);
    }

    @Override
    public void hostReadBarrier(long address, long sizeBytes) {
        commands().hostReadBarrier(address, sizeBytes);
    }

    @Override
    public void signalEvent(int event) {
        commands().signalEvent(event);
    }

    @Override
    public void waitEvent(int event) {
        commands().waitEvent(event);
    }

    @Override
    public void timestamp(int query) {
        commands().timestamp(query);
        usedQueries.set(query);
    }

    @Override
    public void resetQuery(int query) {
        commands().resetQuery(query);
    }

    @Override
    public void copyQueries(int firstQuery, int queryCount, long address) {
        commands().copyQueries(firstQuery, queryCount, address);
    }

    @Override
    public void endCommandBuffer() {
        commands().mark(Engine::endCommandBuffer);
    }

    @Override
    public long submit() {
        return commands().submit(false);
    }

    @Override
    public long endFrame() {
        return commands().submit(true);
    }
}
