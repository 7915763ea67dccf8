package dev.drawbridge.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lwjgl.glfw.GLFW.GLFW_CLIENT_API;
import static org.lwjgl.glfw.GLFW.GLFW_NO_API;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM_X11;
import static org.lwjgl.glfw.GLFW.glfwCreateWindow;
import static org.lwjgl.glfw.GLFW.glfwDestroyWindow;
import static org.lwjgl.glfw.GLFW.glfwGetFramebufferSize;
import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwInitHint;
import static org.lwjgl.glfw.GLFW.glfwPollEvents;
import static org.lwjgl.glfw.GLFW.glfwSetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFW.glfwWindowHint;
import static org.lwjgl.glfw.GLFWVulkan.nglfwCreateWindowSurface;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memAddress;
import static org.lwjgl.vulkan.KHRSwapchain.VK_ERROR_OUT_OF_DATE_KHR;
import static org.lwjgl.vulkan.KHRSwapchain.VK_SUBOPTIMAL_KHR;
import static org.lwjgl.vulkan.VK10.VK_TIMEOUT;

import dev.drawbridge.Backend;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Capture;
import dev.drawbridge.Counter;
import dev.drawbridge.DeviceException;
import dev.drawbridge.DeviceLostException;
import dev.drawbridge.Display;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.Replay;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Window;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.metal.MetalBackend;
import dev.drawbridge.oracle.WrappedBackend;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceScreen;
import dev.drawbridge.spi.device.OutOfMemory;
import dev.drawbridge.vulkan.EmulatorDevice;
import dev.drawbridge.vulkan.VulkanBackend;
import dev.drawbridge.vulkan.VulkanWindow;
import dev.drawbridge.vulkan.internal.PlantedSwapchainResults;
import dev.drawbridge.vulkan.internal.VulkanProvider;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.SharedLibrary;

/** Presents to a real window, and reads the X server's screen. Every test ends with clean validation. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs Xvfb")
class DisplayWindowTest {
    private static final long RAM = 0x1000_0000;
    private static final Surface PICTURE =
            Surface.of(RAM, Format.BGRA8_UNORM, 16, 8).withPitch(128);
    private static final Rect ALL = Rect.of(PICTURE);
    private static final Options OPTIONS =
            Options.DEFAULTS.with(Option.VALIDATION, true).with(Option.DEVICE, Xvfb.DEVICE);
    private static final int WIDTH = 128;
    private static final int HEIGHT = 64;

    private static Xvfb screen;

    private final int[] ram = new int[1 << 14];
    private final GuestMemory memory = GuestMemory.create();
    private long handle;
    private VulkanWindow window;
    private Drawbridge gpu;
    private Display display;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        screen = new Xvfb(folder);
        // GLFW takes its display from the environment alone, which Java cannot change.
        try (MemoryStack stack = stackPush();
                SharedLibrary libc = APIUtil.apiCreateLibrary("libc.so.6")) {
            long name = memAddress(stack.UTF8("DISPLAY"));
            long value = memAddress(stack.UTF8(screen.display));
            assertThat(JNI.invokePPI(name, value, 1, libc.getFunctionAddress("setenv")))
                    .isZero();
        }
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        assertThat(glfwInit()).isTrue();
    }

    @AfterAll
    static void stopServer() {
        glfwTerminate();
        screen.close();
    }

    @BeforeEach
    void makeWindow() {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        handle = glfwCreateWindow(WIDTH, HEIGHT, "test", 0, 0);
        window = instance -> {
            LongBuffer surface = BufferUtils.createLongBuffer(1);
            assertThat(nglfwCreateWindowSurface(instance, handle, 0, memAddress(surface)))
                    .isZero();
            return surface.get(0);
        };
        Arrays.setAll(ram, index -> texel(index % 32, index / 32));
        memory.map(RAM, Backing.of(ram));
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0);
    }

    /** Leaves the display open, for the device to close. */
    @AfterEach
    void closeDevice() {
        try {
            gpu.close();
            assertThat(gpu.totals().get(Counter.VALIDATION_ERRORS))
                    .as("validation messages; see the log")
                    .isZero();
        } finally {
            glfwDestroyWindow(handle);
            glfwPollEvents();
        }
    }

    /** Never black, and with an alpha of 0, which must not show. */
    private static int texel(int x, int y) {
        return (x * 8 & 255) << 16 | (y * 30 & 255) << 8 | 0x80;
    }

    private void open(Backend backend, Options options) {
        gpu = Drawbridge.builder(memory).backend(backend).options(options).open();
        display = gpu.display(window, WIDTH, HEIGHT);
    }

    private void open() {
        open(VulkanBackend.create(), OPTIONS);
    }

    private boolean stretch(Surface surface) {
        return display.present(surface, Rect.of(surface), Display.STRETCH, Sampler.Filter.NEAREST);
    }

    private void expectWholePicture() {
        assertThat(stretch(PICTURE)).isTrue();
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> texel(x / 8, y / 8));
    }

    private void resize(int width, int height) {
        glfwSetWindowSize(handle, width, height);
        // A round trip, after which the server has done it.
        glfwGetFramebufferSize(handle, new int[1], new int[1]);
    }

    @ParameterizedTest
    @CsvSource({"vulkan, true", "vulkan, false", "metal, true"})
    void showsTheNewestBytesInGuestOrder(String backend, boolean shortcuts) {
        open(
                backend.equals("metal") ? MetalBackend.create() : VulkanBackend.create(),
                OPTIONS.withShortcuts(shortcuts));
        expectWholePicture();

        // A clear of a whole target is put off until the target is used.
        Recorder recorder = gpu.recorder();
        recorder.colorTarget(0, PICTURE);
        recorder.clearColor(0, 1, 0, 0, 0);
        stretch(PICTURE);
        recorder.clearColor(0, 0, 1, 0, 0);
        recorder.endFrame();
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0xFF_0000);

        recorder.fill(RAM + 128, 64, 0x12_3456);
        ram[32 + 3] = 0xAB_CDEF;
        memory.written(RAM + 128 + 12, 4);
        stretch(PICTURE);
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> y / 8 != 1 ? 0x00_FF00 : x / 8 == 3 ? 0xAB_CDEF : 0x12_3456);
    }

    @Test
    void cropsAndKeepsTheAspectOnBlack() {
        open();
        // Leaves no image of the swapchain black.
        IntStream.range(0, 8).forEach(frame -> expectWholePicture());

        display.present(PICTURE, new Rect(5, 2, 4, 2), 1, Sampler.Filter.NEAREST);
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> x < 32 || x >= 96 ? 0 : texel(5 + (x - 32) / 16, 2 + y / 32));

        display.present(PICTURE, new Rect(8, 4, 8, 4), 4, Sampler.Filter.NEAREST);
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> y < 16 || y >= 48 ? 0 : texel(8 + x / 16, 4 + (y - 16) / 8));

        assertThat(display.present(PICTURE, ALL, Double.MIN_VALUE, Sampler.Filter.NEAREST))
                .isTrue();
        assertThat(display.present(PICTURE, ALL, Double.MAX_VALUE, Sampler.Filter.NEAREST))
                .isTrue();
    }

    @Test
    void linearFilteringStopsAtTheCrop() {
        open();
        Arrays.fill(ram, 0xFF_FFFF);
        ram[32 + 1] = 0x00_0000;
        ram[32 + 2] = 0x00_00FF;
        memory.written(RAM, PICTURE.sizeBytes());
        stretch(PICTURE);

        display.present(PICTURE, new Rect(1, 1, 2, 1), Display.STRETCH, Sampler.Filter.LINEAR);
        screen.expect(WIDTH, HEIGHT, 2, (x, y) -> (int) (255 * Math.max(0, Math.min(1, (x + 0.5 - 32) / 64))));

        display.present(PICTURE, new Rect(2, 1, 1, 1), Display.STRETCH, Sampler.Filter.LINEAR);
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0x00_00FF);
    }

    @Test
    void followsTheWindowThroughResizingMinimisingAndVsync() {
        open();
        expectWholePicture();

        resize(64, 96);
        display.resize(64, 96);
        display.present(PICTURE, ALL, 2, Sampler.Filter.NEAREST);
        screen.expect(64, 96, 0, (x, y) -> y < 32 || y >= 64 ? 0 : texel(x / 4, (y - 32) / 4));

        display.resize(0, 0);
        assertThat(stretch(PICTURE)).isFalse();

        // X11 knows the size better than a report that is late.
        display.resize(64, 96);
        display.vsync(false);
        resize(320, 200);
        assertThat(stretch(PICTURE)).isTrue();
        screen.expect(320, 200, 0, (x, y) -> texel(x / 20, y / 25));

        display.close();
        resize(WIDTH, HEIGHT);
        display = gpu.display(window, WIDTH, HEIGHT);
        expectWholePicture();
    }

    @Test
    void replacesASwapchainThatIsOutOfDateOrSuboptimal() {
        var planted = new PlantedSwapchainResults();
        open(planted.backend(), OPTIONS);
        expectWholePicture();
        expectWholePicture();
        assertThat(planted.swapchains).isOne();

        planted.acquires.add(VK_TIMEOUT);
        assertThat(stretch(PICTURE)).isFalse();
        planted.acquires.add(VK_ERROR_OUT_OF_DATE_KHR);
        assertThat(stretch(PICTURE)).isTrue();
        assertThat(planted.swapchains).isEqualTo(2);

        planted.acquires.add(VK_SUBOPTIMAL_KHR);
        assertThat(stretch(PICTURE)).isTrue();
        planted.presents.addAll(List.of(VK_SUBOPTIMAL_KHR, VK_ERROR_OUT_OF_DATE_KHR));
        assertThat(stretch(PICTURE)).isTrue();
        assertThat(stretch(PICTURE)).isFalse();
        assertThat(stretch(PICTURE)).isTrue();
        assertThat(planted.swapchains).isEqualTo(5);

        planted.acquires.addAll(Collections.nCopies(10, VK_ERROR_OUT_OF_DATE_KHR));
        assertThat(stretch(PICTURE)).isFalse();
        planted.acquires.clear();
        gpu.recorder().fill(RAM, PICTURE.sizeBytes(), 0x44_5566);
        assertThat(stretch(PICTURE)).isTrue();
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0x44_5566);
    }

    @Test
    void survivesAResizeBetweenAcquireAndFlip() {
        AtomicInteger width = new AtomicInteger(200);
        open(before("flip", () -> resize(width.get(), HEIGHT)), OPTIONS);
        for (int frame = 0; frame < 12; frame++) {
            width.addAndGet(frame % 3 == 0 ? -40 : 25);
            stretch(PICTURE);
        }
        width.set(WIDTH);
        stretch(PICTURE);
        stretch(PICTURE);

        gpu.recorder().fill(RAM, PICTURE.sizeBytes(), 0x44_5566);
        assertThat(stretch(PICTURE)).isTrue();
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0x44_5566);
    }

    @ParameterizedTest
    @ValueSource(strings = {"acquire", "flip"})
    void otherThreadsReachTheEngineWhileTheWindowIsAwaited(String step) {
        AtomicInteger reached = new AtomicInteger();
        open(
                before(step, () -> {
                    assertThat(CompletableFuture.supplyAsync(gpu::totals)).succeedsWithin(Duration.ofSeconds(30));
                    reached.incrementAndGet();
                }),
                OPTIONS);
        expectWholePicture();
        assertThat(reached).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"acquire", "draw", "flip"})
    void aDeviceLostInAPresentSaysWhatWentWithIt(String step) {
        open(
                before(step, () -> {
                    throw new DeviceException("planted");
                }),
                OPTIONS);
        gpu.recorder().fill(RAM, 64, 1);

        assertThatThrownBy(() -> stretch(PICTURE))
                .isInstanceOf(DeviceLostException.class)
                .hasMessageContainingAll("planted", "[0x10000000, 0x10000040)");
    }

    @Test
    void aPresentThatLacksMemoryMakesRoom() {
        AtomicInteger calls = new AtomicInteger();
        open(
                before("draw", () -> {
                    if (calls.getAndIncrement() == 0) {
                        throw new OutOfMemory("planted");
                    }
                }),
                OPTIONS);
        expectWholePicture();
        assertThat(gpu.totals().get(Counter.MEMORY_SHORTAGES)).isOne();
    }

    @Test
    void aWindowThatIsGoneLeavesTheDeviceUsable() {
        open();
        expectWholePicture();
        glfwDestroyWindow(handle);
        handle = glfwCreateWindow(WIDTH, HEIGHT, "another", 0, 0);

        assertThatThrownBy(() -> stretch(PICTURE))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("the window has gone");

        display.close();
        display = gpu.display(window, WIDTH, HEIGHT);
        gpu.recorder().fill(RAM, PICTURE.sizeBytes(), 0x44_5566);
        stretch(PICTURE);
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0x44_5566);
    }

    private static Backend before(String step, Runnable action) {
        WrappedBackend.Interceptor onScreen = (method, arguments, forward) -> {
            if (method.equals(step)) {
                action.run();
            }
            return forward.get();
        };
        return new WrappedBackend(
                new VulkanProvider(),
                device -> WrappedBackend.intercept(
                        Device.class,
                        device,
                        (method, arguments, forward) -> method.equals("openScreen")
                                ? WrappedBackend.intercept(DeviceScreen.class, (DeviceScreen) forward.get(), onScreen)
                                : forward.get()));
    }

    @Test
    void keepsTheDetailOfARenderScale() {
        open(VulkanBackend.create(), OPTIONS.with(Option.RENDER_SCALE, 4));
        Recorder recorder = gpu.recorder();
        recorder.colorTarget(0, PICTURE);
        recorder.program(gpu.program("""
                void main() { gl_Position = vec4((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1, 0, 1); }
                """, """
                DB_COLOR(0, vec4, color);
                void main() { color = vec4(floor(gl_FragCoord.xy) * 4 / 255, 0, 1); }
                """));
        recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);

        display.present(PICTURE, new Rect(8, 2, 8, 4), 2, Sampler.Filter.NEAREST);
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> (32 + x / 4) << 18 | (8 + y / 4) << 10);
    }

    /** Each is drawn in another colour than the last, so the screen must change. */
    @Test
    void showsEveryColorFormatAndRefusesTheRest() {
        open();
        Surface source = Surface.of(RAM, Format.RGBA8_UNORM, 1, 1);
        for (Format format : Format.values()) {
            Surface surface = Surface.of(RAM + 0x8000, format, 2, 2);
            if (format.hasDepth() || format.name().endsWith("INT")) {
                assertThatThrownBy(() -> display.present(surface))
                        .isInstanceOf(BadCommandException.class)
                        .hasMessageContainingAll(format.name(), "UNORM or FLOAT");
                continue;
            }
            stretch(source);
            screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0x80_0000);
            gpu.recorder().upload(surface.address(), reds(format));
            display.present(surface, new Rect(0, 0, 2, 1), Display.STRETCH, Sampler.Filter.LINEAR);
            screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0xFF_0000);
        }
    }

    @Test
    void showsSrgbAsItIsStored() {
        open();
        Surface surface = Surface.of(RAM + 0x8000, Format.RGBA8_SRGB, 1, 1);
        gpu.recorder().upload(surface.address(), ByteBuffer.wrap(new byte[] {0x20, 0x40, 0x60, 0}));
        stretch(surface);
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0x20_4060);
    }

    private static ByteBuffer reds(Format format) {
        long red =
                switch (format) {
                    case R8_SNORM, RG8_SNORM, RGBA8_SNORM -> 0x7F;
                    case R16_SNORM, RG16_SNORM, RGBA16_SNORM -> 0x7FFF;
                    case R8_UNORM, RG8_UNORM, RGBA8_UNORM, RGBA8_SRGB -> 0xFF;
                    case BGRA8_UNORM, BGRA8_SRGB -> 0xFF_0000;
                    case R5G6B5_UNORM, R5G5B5A1_UNORM -> 0x1F;
                    case B5G6R5_UNORM -> 0xF800;
                    case B5G5R5A1_UNORM -> 0x7C00;
                    case RGBA4_UNORM -> 0xF;
                    case BGRA4_UNORM -> 0xF00;
                    case RGB10A2_UNORM -> 0x3FF;
                    case RG11B10_FLOAT -> 0x3C0;
                    case R16_UNORM, RG16_UNORM, RGBA16_UNORM -> 0xFFFF;
                    case R16_FLOAT, RG16_FLOAT, RGBA16_FLOAT -> 0x3C00;
                    case R32_FLOAT, RG32_FLOAT, RGBA32_FLOAT -> 0x3F80_0000;
                    default -> throw new AssertionError("no red is known for " + format);
                };
        ByteBuffer row = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
        return row.putLong(0, red).putLong(format.texelBytes(), red).limit(2 * format.texelBytes());
    }

    @Test
    void aFrameOfTheManual() {
        open();
        Surface frameBuffer = Surface.of(RAM, Format.B5G6R5_UNORM, 320, 256);
        memory.map(RAM + 4L * ram.length, Backing.of(new int[1 << 15]));
        Recorder recorder = gpu.recorder();
        recorder.fill(RAM, frameBuffer.sizeBytes(), -1);
        recorder.fill(RAM + 8 * 640, 224 * 640, 0x001F_001F);

        recorder.endFrame();
        display.present(frameBuffer, new Rect(0, 8, 320, 224), 4.0 / 3, Sampler.Filter.LINEAR);

        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> x < 21 || x >= 21 + 85 ? 0 : 0x00_00FF);
    }

    @Test
    void badInputChangesNothing() {
        open();
        for (Rect crop : List.of(
                new Rect(-1, 0, 4, 4),
                new Rect(13, 0, 4, 4),
                new Rect(0, 0, 0, 4),
                new Rect(0, Integer.MAX_VALUE, 1, 2))) {
            assertThatThrownBy(() -> display.present(PICTURE, crop, 1, Sampler.Filter.NEAREST))
                    .isInstanceOf(BadCommandException.class)
                    .hasMessageContaining(crop.toString());
        }
        for (double aspect : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
            assertThatThrownBy(() -> display.present(PICTURE, ALL, aspect, Sampler.Filter.NEAREST))
                    .hasMessageContaining("aspect");
        }
        // More often than the swapchain has images.
        for (int attempt = 0; attempt < 10; attempt++) {
            assertThatThrownBy(() -> stretch(Surface.of(0, Format.RGBA8_UNORM, 4, 4)))
                    .isInstanceOf(BadCommandException.class)
                    .hasMessageContaining("the surface to present");
        }
        assertThatThrownBy(() -> display.resize(-1, 1)).hasMessageContaining("-1x1");
        assertThatThrownBy(() -> gpu.display(new Window() {}, 1, 1)).hasMessageContaining("VulkanWindow");
        assertThatThrownBy(() -> gpu.display((VulkanWindow) instance -> 0, 1, 1))
                .hasMessageContaining("no Vulkan surface");
        expectWholePicture();

        gpu.close();
        assertThatThrownBy(() -> stretch(PICTURE)).hasMessageContaining("closed");
        assertThatThrownBy(() -> gpu.display(window, 1, 1)).hasMessageContaining("closed");
    }

    @Test
    void agxRefuses() {
        gpu = Drawbridge.builder(memory).backend("agx").open();
        assertThatThrownBy(() -> gpu.display(window, 1, 1))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("cannot present");
    }

    @Test
    void aCaptureShowsTheCrop(@TempDir Path folder) throws IOException {
        open();
        Path file = folder.resolve("capture");
        try (Capture capture = gpu.capture(Files.newOutputStream(file))) {
            gpu.recorder().fill(RAM + 3 * 128 + 5 * 4, 4, 0x12_3456);
            display.present(PICTURE, new Rect(4, 2, 2, 2), Display.STRETCH, Sampler.Filter.NEAREST);
            gpu.recorder().endFrame();
            assertThat(capture.isRunning()).isTrue();
        }
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> x >= 64 && y >= 32 ? 0x12_3456 : texel(4 + x / 64, 2 + y / 32));

        int[] shown = new int[4];
        try (Drawbridge player = Drawbridge.open(GuestMemory.create());
                Replay replay = player.replay(file)) {
            replay.onShow(surface -> replay.read(surface).asIntBuffer().get(shown));
            assertThat(replay.playFrame()).isTrue();
        }
        assertThat(shown).containsExactly(texel(4, 2), texel(5, 2), texel(4, 3), 0x12_3456);
    }

    @Test
    void presentsOnAnAdoptedDevice() {
        try (var emulator =
                new EmulatorDevice(Xvfb.DEVICE, "VK_EXT_debug_utils", "VK_KHR_surface", "VK_KHR_xcb_surface")) {
            open(emulator.adopt(new ReentrantLock(), info -> {}), OPTIONS);
            expectWholePicture();
            gpu.close();
        }
    }

    @Test
    void oneThreadPresentsWhileAnotherRecordsEvictsAndCloses() {
        open(VulkanBackend.create(), OPTIONS.with(Option.MEMORY_BUDGET_BYTES, 1));
        AtomicInteger presented = new AtomicInteger();
        var presenter = CompletableFuture.runAsync(() -> {
            while (stretch(PICTURE)) {
                presented.incrementAndGet();
            }
        });
        gpu.recorder().colorTarget(0, PICTURE);
        while (presented.get() < 20 && !presenter.isDone()) {
            gpu.recorder().clearColor(0, 0, 0, 1, 1);
            gpu.await(gpu.recorder().endFrame());
        }
        screen.expect(WIDTH, HEIGHT, 0, (x, y) -> 0x00_00FF);
        gpu.close();
        assertThatThrownBy(presenter::join).hasRootCauseMessage("this Display is closed");
    }

    @Test
    void aPresentAllocatesNothing() {
        open(VulkanBackend.create(), OPTIONS.with(Option.VALIDATION, false));
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Rect crop = new Rect(1, 1, 8, 4);
        gpu.recorder().colorTarget(0, PICTURE);
        long leastBytes = Long.MAX_VALUE;
        for (int frame = 0; frame < 20; frame++) {
            gpu.recorder().clearColor(0, 0, 0, 1, 1);
            long before = threads.getCurrentThreadAllocatedBytes();
            boolean shown = display.present(PICTURE, crop, 1.5, Sampler.Filter.LINEAR);
            leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
            assertThat(shown).isTrue();
        }
        assertThat(leastBytes).isZero();
    }
}
