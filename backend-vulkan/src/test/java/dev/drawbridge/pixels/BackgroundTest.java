package dev.drawbridge.pixels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Access;
import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Linkage;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.oracle.Backends;
import dev.drawbridge.oracle.WrappedBackend;
import dev.drawbridge.spi.device.Device;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Programs compile on other threads, while commands go on. */
@Timeout(120)
public class BackgroundTest {
    private static final String RED = "DB_COLOR(0, vec4, color); void main() { color = vec4(1, 0, 0, 1); }";
    private static final String GREEN = "DB_COLOR(0, vec4, color); void main() { color = vec4(0, 1, 0, 1); }";
    private static final Surface TARGET = Surface.of(0, Format.RGBA8_UNORM, 1, 1);
    private static final Set<String> SLOW_CALLS = Set.of("compile", "checkProgram", "createComputePipeline");

    private final ByteBuffer ram = Console.wrap(new byte[4096]);
    private final GuestMemory memory = GuestMemory.create();

    /** While the test holds it, no other thread gets through a slow call. */
    private final ReentrantLock compilers = new ReentrantLock();

    private final Set<String> slowCallsOfTheTest = ConcurrentHashMap.newKeySet();
    private Drawbridge bridge;
    private Recorder recorder;

    protected String backend() {
        return "vulkan";
    }

    private void open(Options options) {
        Thread test = Thread.currentThread();
        memory.map(0, Backing.of(ram));
        bridge = Drawbridge.builder(memory)
                .backend(new WrappedBackend(
                        Backends.named(backend()),
                        real -> WrappedBackend.intercept(Device.class, real, (method, arguments, forward) -> {
                            if (SLOW_CALLS.contains(method)) {
                                compilers.lock();
                                try {
                                    slowCallsOfTheTest.addAll(
                                            Thread.currentThread().equals(test) ? Set.of(method) : Set.of());
                                } finally {
                                    compilers.unlock();
                                }
                            }
                            return forward.get();
                        })))
                .options(Console.overrule.apply(options))
                .open();
        recorder = bridge.recorder();
        recorder.colorTarget(0, TARGET);
    }

    @AfterEach
    protected void closeWithNoComplaint() {
        while (compilers.isHeldByCurrentThread()) {
            compilers.unlock();
        }
        bridge.close();
        assertThat(bridge.totals().get(Counter.VALIDATION_ERRORS)).isZero();
    }

    private int draw() {
        recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        memory.acquire(0, Integer.BYTES);
        return ram.getInt(0);
    }

    @Test
    @SuppressWarnings("LockNotBeforeTry") // It is unlocked after each test.
    protected void framesGoOnUntilAProgramIsThere() {
        open(Options.DEFAULTS);
        Program fallback = bridge.program(Console.COVER, RED);
        String vertexGlsl = Console.COVER;
        String fragmentGlsl = GREEN;
        compilers.lock();

        CompletableFuture<Program> compiling = bridge.programInBackground(vertexGlsl, fragmentGlsl);

        recorder.program(compiling.getNow(fallback));
        assertThat(draw()).isEqualTo(0xFF00_00FF);
        assertThat(compiling).isNotDone();

        compilers.unlock();
        recorder.program(compiling.join());
        assertThat(draw()).isEqualTo(0xFF00_FF00);
    }

    @Test
    protected void aDispatchFindsItsPipelineBuilt() {
        open(Options.DEFAULTS);
        ByteBuffer spirv = Modules.compute("""
                layout(constant_id = 0) const int value = 0;
                layout(set = 1, binding = 0) buffer Out { int result; };
                void main() { result = value; }
                """);
        var compiling = bridge.computeProgramInBackground(
                spirv, Linkage.DEFAULT.withSlot(1, 0, 0).withConstant(0, 41));
        spirv.putInt(0, 0);
        recorder.storage(0, 256, 16, Access.READ_WRITE);
        recorder.program(compiling.join());
        recorder.dispatch(1, 1, 1);
        recorder.program(
                bridge.computeProgramInBackground("DB_STORAGE(0) Out { int result; }; void main() { result++; }")
                        .join());
        recorder.dispatch(1, 1, 1);
        memory.acquire(256, Integer.BYTES);

        assertThat(ram.getInt(256)).isEqualTo(42);
        assertThat(slowCallsOfTheTest).isEmpty();
        assertThat(bridge.totals().get(Counter.PIPELINES)).isEqualTo(2);
    }

    @Test
    @SuppressWarnings("LockNotBeforeTry")
    protected void aDrawIsLeftOutWhileItsVariantCompilesUnlessItCounts() {
        open(Options.DEFAULTS.with(Option.SKIP_UNREADY_DRAWS, true).with(Option.BACKGROUND_PIPELINES, false));
        String adds =
                "DB_COLOR(0, vec4, color); void main() { color = dbOwnPixel(color) + vec4(%d / 255.0, 0, 0, 0); }";
        Program one =
                bridge.programInBackground(Console.COVER, adds.formatted(1)).join();
        Program ten =
                bridge.programInBackground(Console.COVER, adds.formatted(10)).join();

        compilers.lock();
        recorder.program(one);
        assertThat(List.of(draw(), draw())).containsOnly(0);
        assertThat(bridge.totals().get(Counter.SKIPPED_DRAWS)).isEqualTo(2);
        assertThat(slowCallsOfTheTest).isEmpty();

        recorder.program(ten);
        recorder.occlusionQuery(0);
        assertThat(draw()).isEqualTo(10);

        compilers.unlock();
        recorder.program(one);
        recorder.occlusionQuery(Recorder.NO_QUERY);
        while (draw() == 10) {
            LockSupport.parkNanos(1_000_000);
            assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
        }
        assertThat(ram.getInt(0)).isEqualTo(11);
    }

    @Test
    @SuppressWarnings("LockNotBeforeTry")
    protected void everyFutureEndsEvenIfItFailsOrTheDeviceCloses() {
        open(Options.DEFAULTS);
        assertThatThrownBy(bridge.programInBackground(Console.COVER, "void main() { nothing(); }")::join)
                .hasCauseInstanceOf(ShaderException.class)
                .hasMessageContaining("nothing");
        assertThatThrownBy(bridge.programInBackground(
                        ByteBuffer.allocate(7), Linkage.DEFAULT, ByteBuffer.allocate(8), Linkage.DEFAULT)::join)
                .hasMessageContaining("7 bytes");

        compilers.lock();
        List<CompletableFuture<Program>> started = Stream.generate(
                        () -> bridge.computeProgramInBackground("void main() {}"))
                .limit(12)
                .toList();
        assertThat(started.get(0).cancel(false)).isTrue();
        compilers.unlock();
        started.get(1).join();
        bridge.close();

        CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null)
                .join();
        assertThatThrownBy(bridge.computeProgramInBackground("void main() {}")::join)
                .hasMessageContaining("closed");
    }
}
