package dev.drawbridge.planner;

import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceInfo;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.Window;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Capabilities;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceBackend;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.DeviceScreen;
import dev.drawbridge.spi.device.DriverCache;
import dev.drawbridge.spi.device.Encoder;
import dev.drawbridge.spi.device.Feature;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.ImageShape;
import dev.drawbridge.spi.device.Placement;
import dev.drawbridge.spi.device.ShaderStage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/** A device that records its batches, has them checked, and completes them late. Any thread may make any call. */
final class FakeDevice implements Device, DeviceBackend {
    /** When a batch is complete that nobody waits for. */
    enum Progress {
        SLOW,
        WHEN_AWAITED,
        /** Plants a fault: it is said to be complete at once, and is not. */
        ONLY_CLAIMED
    }

    static final int HOST_BYTES = 16 << 10;

    /** The only memory that can be imported. */
    final Memory host = new Memory(ByteBuffer.allocateDirect(HOST_BYTES + Gpu.IMPORT_ALIGNMENT_BYTES)
            .alignedSlice(Gpu.IMPORT_ALIGNMENT_BYTES)
            .slice(0, HOST_BYTES));

    final Intents intents = new Intents();

    /** Plants a fault: what each batch becomes before it is checked. */
    volatile UnaryOperator<List<Op>> tampering = UnaryOperator.identity();

    volatile Progress progress = Progress.SLOW;

    private final Gpu gpu;
    private final Capabilities capabilities;
    private final SplittableRandom pace;
    private final AtomicInteger numbers = new AtomicInteger();
    private final List<String> faults = new ArrayList<>();
    private final Set<Fakes.Resource> live = new LinkedHashSet<>();
    private final Map<Long, RecordingEncoder> encoded = new HashMap<>();
    private final InFlight inFlight = new InFlight();
    private long submitted;

    FakeDevice(Gpu gpu, long seed) {
        this.gpu = gpu;
        capabilities = gpu.capabilities();
        pace = new SplittableRandom(seed);
    }

    /** Returns all that has been found wrong so far. */
    synchronized List<String> faults() {
        inFlight.checkUnchanged();
        return List.copyOf(faults);
    }

    int nextNumber() {
        return numbers.incrementAndGet();
    }

    private synchronized <T extends Fakes.Resource> T own(T resource) {
        live.add(resource);
        return resource;
    }

    synchronized void destroy(Fakes.Resource resource) {
        if (!live.remove(resource)) {
            faults.add(resource + " was destroyed twice");
        } else if (resource.lastUse > inFlight.completed()) {
            faults.add("%s was destroyed while batch %d uses it".formatted(resource, resource.lastUse));
        }
        resource.destroyed = true;
    }

    @Override
    public synchronized Encoder begin(long ticket) {
        RecordingEncoder encoder = new RecordingEncoder();
        encoded.put(ticket, encoder);
        return encoder;
    }

    @Override
    public synchronized void submit(long ticket) {
        RecordingEncoder encoder = encoded.remove(ticket);
        if (ticket != submitted + 1 || encoder == null || !encoder.isFinished()) {
            faults.add("batch %d was submitted out of turn or unfinished".formatted(ticket));
        } else {
            Batch batch = new Batch(ticket, faults::add);
            new BatchChecker(batch, intents).check(tampering.apply(encoder.ops()));
            inFlight.add(batch);
        }
        submitted = ticket;
        notifyAll();
    }

    /** Waits until a batch has reached the device, which another thread may see to. */
    synchronized void awaitSubmit(long ticket) {
        try {
            while (submitted < ticket) {
                wait();
            }
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }

    @Override
    public synchronized long completedTicket() {
        if (progress == Progress.ONLY_CLAIMED) {
            return submitted;
        }
        if (progress == Progress.SLOW && pace.nextInt(16) == 0) {
            inFlight.complete(inFlight.completed() + 1);
        }
        return inFlight.completed();
    }

    @Override
    public synchronized boolean await(long ticket, long timeoutNanos) {
        if (ticket > submitted) {
            faults.add("batch %d was awaited before it was submitted".formatted(ticket));
        }
        inFlight.complete(ticket);
        return true;
    }

    @Override
    public synchronized void drain() {
        inFlight.complete(submitted);
    }

    @Override
    public synchronized void close() {
        drain();
        live.forEach(resource -> faults.add(resource + " was never destroyed"));
    }

    @Override
    public DeviceBuffer createBuffer(int bytes, Placement placement) {
        Fakes.Buffer buffer = new Fakes.Buffer(this, "buffer", new Memory(ByteBuffer.allocateDirect(bytes)), 0, bytes);
        buffer.hidden = gpu == Gpu.SMALL_BAR && placement == Placement.DEVICE;
        return own(buffer);
    }

    @Override
    public @Nullable DeviceBuffer importMemory(long hostAddress, long bytes) {
        long start = hostAddress - MemoryUtil.memAddress(host.bytes);
        return start < 0 || start + bytes > HOST_BYTES
                ? null
                : own(new Fakes.Buffer(this, "import", host, (int) start, (int) bytes));
    }

    @Override
    public boolean canImportFreshMemory(long bytes) {
        return true;
    }

    @Override
    public DeviceImage createImage(ImageShape shape) {
        return own(new Fakes.Image(this, shape));
    }

    @Override
    public int[] compile(ShaderStage stage, String glsl) {
        return Glsl.compile(stage, glsl);
    }

    @Override
    public DeviceProgram createProgram(List<int[]> stages, ShaderInterface shaderInterface) {
        return own(new Fakes.Program(this, shaderInterface));
    }

    @Override
    public Supplier<DevicePipeline> preparePipeline(GraphicsPipeline description) {
        return () -> own(new Fakes.Pipeline(this, description));
    }

    @Override
    public DevicePipeline createComputePipeline(DeviceProgram program, int renderScale, int textureTraits) {
        return own(new Fakes.Pipeline(this, program));
    }

    @Override
    public DriverCache driverCache() {
        throw new DeviceException("a fake device has no driver");
    }

    @Override
    public DeviceScreen openScreen(Window window) {
        throw new DeviceException("a fake device has no screen");
    }

    @Override
    public String name() {
        return "fake";
    }

    @Override
    public Device openDevice(Options options, Tally tally) {
        return this;
    }

    @Override
    public DeviceInfo info() {
        return gpu;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public boolean supports(Feature feature) {
        return gpu.supports(feature);
    }

    @Override
    public boolean canSample(Format format) {
        return true;
    }

    @Override
    public boolean canFilter(Format format) {
        return true;
    }

    @Override
    public boolean canRender(Format format) {
        return true;
    }

    @Override
    public boolean canBlend(Format format) {
        return true;
    }

    @Override
    public boolean canStore(Format format) {
        return true;
    }

    @Override
    public boolean canFetch(VertexFormat format) {
        return true;
    }
}
