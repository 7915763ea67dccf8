package dev.drawbridge.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.examples.psx.DumpPlayer;
import dev.drawbridge.examples.psx.PlayStationGpu;
import dev.drawbridge.memory.GuestMemory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Plays bytes as a PlayStation dump on the AGX dry run. Their first byte picks the file's ending, as it would in a real one. */
public final class DumpFuzzer {
    private static final Path PLAIN = Scratch.file(".psxgpu");
    private static final Path ZSTD = Scratch.file(".psxgpu.zst");
    private static final Path XZ = Scratch.file(".psxgpu.xz");
    private static final int[] COMMANDS = {
        0xE400_FFFF,
        0xE100_0200,
        0x3400_00FF,
        0,
        0,
        0xFF00,
        40,
        0x0020,
        0xFF,
        40 << 16,
        0x2000,
        0x4800_0000,
        0,
        9,
        0x5555_5555,
        0xA000_0000,
        0,
        0x1_0002,
        7,
        0x8000_0000,
        0,
        0x1_0000,
        0x4_0004,
        0xC000_0000,
        0,
        0x1_0002
    };

    /** Opening costs far more than playing a short dump. */
    private static final int INPUTS_PER_GPU = 100;

    private static long inputs;
    private static Drawbridge bridge;
    private static PlayStationGpu gpu;

    private DumpFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        ByteBuffer dump =
                ByteBuffer.allocate(32 + COMMANDS.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        dump.put("PSXGPUDUMPv1r1\0\0".getBytes(StandardCharsets.US_ASCII))
                .asIntBuffer()
                .put(COMMANDS.length)
                .put(COMMANDS)
                .put(0x0300_0001)
                .put(1)
                .put(0x0200_0000);
        ByteArrayOutputStream xz = new ByteArrayOutputStream();
        try (XZOutputStream out = new XZOutputStream(xz, new LZMA2Options(0))) {
            out.write(dump.array());
        }
        return List.of(dump.array(), Zstd.compress(dump.array()), xz.toByteArray());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path file =
                Files.write(input.length == 0 || input[0] == 'P' ? PLAIN : input[0] == (byte) 0xFD ? XZ : ZSTD, input);
        if (inputs++ % INPUTS_PER_GPU == 0) {
            reopen();
        }
        try {
            gpu.gp1(0);
            DumpPlayer.play(file, gpu, Long.MAX_VALUE);
        } catch (IOException refusal) {
            assertThat(refusal).message().isNotBlank();
        }
    }

    private static void reopen() {
        if (gpu != null) {
            gpu.close();
            bridge.close();
        }
        GuestMemory memory = GuestMemory.create();
        bridge = Drawbridge.builder(memory).backend("agx").open();
        gpu = new PlayStationGpu(memory, bridge);
    }
}
