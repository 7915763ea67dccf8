package dev.drawbridge.examples;

import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Draws the quick start on the backend that its argument names, and throws unless all is as it should be. */
public final class Consumer {
    private static final int[] TEXELS = {0xFF0000FF, 0xFF00FF00, 0xFFFF0000, 0xFF00FFFF};

    private Consumer() {}

    public static void main(String[] args) {
        String backend = args[0];
        checkPixels(draw(backend));
        checkNatives(backend);
        System.out.printf(
                "%s drew the quick start on Java %d, on the %s path%n",
                backend,
                Runtime.version().feature(),
                Drawbridge.class.getModule().isNamed() ? "module" : "class");
    }

    private static ByteBuffer draw(String backend) {
        ByteBuffer ram = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
        GuestMemory memory = GuestMemory.create();
        memory.map(0x8000_0000L, Backing.of(ram));
        Drawbridge bridge = Drawbridge.builder(memory)
                .backend(backend)
                .options(Options.DEFAULTS.with(Option.VALIDATION, true))
                .open();
        try (bridge) {
            QuickStart.drawTriangle(ram, memory, bridge);
        }
        if (bridge.totals().get(Counter.VALIDATION_ERRORS) != 0) {
            throw new AssertionError("the validation layer reported errors");
        }
        return ram;
    }

    private static void checkPixels(ByteBuffer ram) {
        for (int pixel = 0; pixel < 64 * 32; pixel++) {
            int x = pixel % 64;
            int y = pixel / 64;
            // In half pixels. Centres on an edge are the rasteriser's to decide.
            int insideBy = 2 * y + 1 - Math.abs(2 * x + 1 - 64);
            int expected = insideBy > 0 ? TEXELS[y / 16 * 2 + x / 32] : 0;
            int actual = ram.getInt(0x2000 + 4 * pixel);
            if (insideBy != 0 && actual != expected) {
                throw new AssertionError("pixel %d, %d is %08x, not %08x".formatted(x, y, actual, expected));
            }
        }
    }

    /** Looks for every system's libraries where LWJGL would on that system. */
    private static void checkNatives(String backend) {
        List<String> libraries = new ArrayList<>(List.of("%slwjgl.%s", "vma/%slwjgl_vma.%s", "shaderc/%sshaderc.%s"));
        if (backend.equals("metal")) {
            libraries.add("spvc/%sspirv-cross.%s");
        }
        for (String cpu : List.of("x64", "arm64")) {
            for (String library : libraries) {
                checkLibrary("linux", cpu, library.formatted("lib", "so"));
                checkLibrary("macos", cpu, library.formatted("lib", "dylib"));
                checkLibrary("windows", cpu, library.formatted("", "dll"));
            }
            checkLibrary("macos", cpu, "vulkan/libMoltenVK.dylib");
        }
    }

    private static void checkLibrary(String system, String cpu, String file) {
        String resource = system + "/" + cpu + "/org/lwjgl/" + file;
        if (ClassLoader.getSystemResource(resource) == null) {
            throw new AssertionError("no dependency holds " + resource);
        }
    }
}
