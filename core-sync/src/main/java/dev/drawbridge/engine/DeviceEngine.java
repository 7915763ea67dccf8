package dev.drawbridge.engine;

import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Options;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.coherence.Gatherer;
import dev.drawbridge.memory.internal.HostMemory;
import dev.drawbridge.memory.internal.Lease;
import dev.drawbridge.memory.internal.Range;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Paths;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.shader.GpuProgram;
import dev.drawbridge.shader.Programs;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.ClearValue;
import dev.drawbridge.spi.CompiledProgram;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.Engine;
import dev.drawbridge.spi.ProgramSource;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DevicePipeline;
import java.nio.ByteBuffer;
import java.util.List;

/** The engine for every backend that is a {@link Device}. */
public final class DeviceEngine implements Engine {
    private final Device device;
    private final Batches batches;
    private final Plan plan;
    private final Programs programs;
    private final Coherence coherence;
    private final Submitter submitter;
    private final ShaderBinder shaders;
    private final Draws draws;
    private final Queries queries;
    private final GuestBarriers barriers;

    /** Takes over the device. */
    public DeviceEngine(Device device, Options options, Tally tally) {
        this.device = device;
        Paths paths = new Paths(options, device.capabilities());
        batches = new Batches(device, options, tally);
        plan = new Plan(device, batches, paths, tally);
        programs = new Programs(device, batches, paths, options, tally);
        coherence = new Coherence(device, batches, plan, programs, paths, options, tally);
        submitter = new Submitter(batches, plan, coherence, options, tally);
        shaders = new ShaderBinder(device, coherence, submitter, batches, tally);
        queries = new Queries(device, plan, programs, coherence, paths);
        draws = new Draws(device, paths, plan, coherence, submitter, shaders, queries, batches, options, tally);

        barriers = new GuestBarriers(plan, tally);
    }

    @Override
    public DeviceInfo device() {
        return device.info();
    }

    @Override
    public CompiledProgram compile(ProgramSource source) {
        return programs.compile(source);
    }

    @Override
    public void release(CompiledProgram program) {
        programs.release((GpuProgram) program);
    }

    @Override
    public void begin(Lease lease) {
        submitter.submitIfFull();
        coherence.beginCommand(lease);
    }

    @Override
    public boolean needsIndices(Draw draw) {
        return draws.needsIndices(draw);
    }

    @Override
    public void read(Span span, ByteBuffer destination) {
        if (Gatherer.isGpuOwned(span)) {
            long ticket = coherence.fetch(span);
            submitter.stall(ticket);
            coherence.deliver(ticket, false);
            if (Gatherer.isGpuOwned(span)) {
                throw new DeviceException("GPU-written bytes at 0x%x could not be read back".formatted(span.address()));
            }
        }
        Gatherer.copyOut(span, destination);
    }

    @Override
    public void draw(Draw draw) {
        barriers.before(draw.bindings);
        draws.draw(draw);
    }

    @Override
    public void dispatch(Bindings bindings, int groupsX, int groupsY, int groupsZ) {
        barriers.before(bindings);
        shaders.await(bindings);
        shaders.resolve(bindings);
        shaders.placeBuffers(bindings);
        DevicePipeline pipeline = ((GpuProgram) bindings.program()).computePipeline(shaders.loadTextures(bindings));
        shaders.loadImages(bindings);
        plan.dispatch(pipeline, shaders.inputs(), groupsX, groupsY, groupsZ);
        shaders.claim(bindings);
    }

    @Override
    public void clear(int slot, SurfaceBinding target, long rect, ClearValue value) {
        draws.clear(slot, target, rect, value);
    }

    @Override
    public void copy(Span source, Span destination) {
        submitter.awaitUsable(source);
        coherence.transfers.copy(source, destination);
    }

    @Override
    public void fill(Span destination, int pattern) {
        coherence.transfers.fill(destination, pattern);
    }

    @Override
    public void upload(ByteBuffer data, Span destination) {
        coherence.transfers.upload(data, destination);
    }

    @Override
    public void barrier() {
        barriers.recorded();
    }

    @Override
    public void hostReadBarrier(Span span) {
        coherence.hostReadBarrier(span);
    }

    /** One queue runs everything in order, so the wait alone does the work of a split barrier. */
    @Override
    public void signalEvent(int event) {}

    @Override
    public void waitEvent(int event) {
        barriers.recorded();
    }

    @Override
    public void timestamp(int query) {
        queries.timestamp(query);
    }

    @Override
    public void resetQuery(int query) {
        queries.reset(query);
    }

    @Override
    public void copyQueries(int firstQuery, int queryCount, Span destination) {
        queries.copy(firstQuery, queryCount, destination);
    }

    /** Passes and hazards reach across the guest's command buffers, so a boundary changes nothing. */
    @Override
    public void endCommandBuffer() {}

    @Override
    public long submit() {
        return submitter.submitUpTo(batches.open());
    }

    @Override
    public long submittedTicket() {
        return batches.open() - 1;
    }

    @Override
    public boolean await(long ticket, long timeoutNanos) {
        return ticket == 0 || device.await(ticket, timeoutNanos);
    }

    @Override
    public long fetch(HostMemory backing, long start, long end) {
        submitter.checkUsable();
        return submitter.submitUpTo(coherence.fetch(backing, start, end));
    }

    @Override
    public void collectOwned(HostMemory backing, long start, long end) {
        coherence.collectOwned(backing, start, end);
    }

    @Override
    public void deliver(long ticket) {
        batches.await(ticket);
        submitter.reclaim();
        coherence.deliver(ticket, true);
    }

    @Override
    public void deliverFetched(long ticket) {
        batches.await(ticket);
        submitter.reclaim();
        coherence.deliver(ticket, false);
    }

    @Override
    public void reclaim() {
        submitter.reclaim();
    }

    @Override
    public long quiesce(List<Range> replaced, long address, long bytes) {
        long ticket = coherence.retireImports(address, bytes);
        for (Range range : replaced) {
            // A write-back will follow, and the caller's time limit must cover the work that it waits for.
            long start = range.backingOffset();
            boolean written = range.backing().ownership().intersects(start, start + range.bytes());
            ticket = Math.max(ticket, written ? batches.open() - (plan.isEmpty() ? 1 : 0) : range.lastUse());
        }
        // An import may carry the open ticket for a command that was then refused; that batch must still complete.
        if (ticket == batches.open()) {
            submitter.submit();
        }
        return ticket;
    }

    @Override
    public void forget(HostMemory backing, long start, long end) {
        coherence.forget(backing, start, end);
    }

    @Override
    public void backingGone(HostMemory backing) {
        coherence.backingGone(backing);
    }

    @Override
    public void publishCounts() {
        coherence.publishCounts();
    }

    @Override
    public void close() {
        try (device) {
            try {
                batches.await(submittedTicket());
            } finally {
                queries.close();
                coherence.close();
                programs.close();
                batches.destroyRetired(Long.MAX_VALUE);
            }
        }
    }
}
