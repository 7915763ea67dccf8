package dev.drawbridge.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Replay;
import dev.drawbridge.fuzz.Scratch;
import dev.drawbridge.memory.GuestMemory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Plays bytes as a capture on the AGX dry run. Unless they start as a file does, they are records and get valid blocks. */
public final class CaptureFuzzer {
    private static final Path FILE = Scratch.file(".capture");

    private CaptureFuzzer() {}

    public static List<byte[]> seeds() throws IOException {
        Path kept = Path.of("../backend-vulkan/src/test/resources/dev/drawbridge/captures/version-1.capture");
        try (BlockInput records = new BlockInput(kept)) {
            return List.of(Files.readAllBytes(kept), records.readAllBytes());
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 0 && input[0] == Block.MAGIC.charAt(0)) {
            Files.write(FILE, input);
        } else {
            BlockOutput blocks = new BlockOutput(Files.newOutputStream(FILE));
            blocks.write(ByteBuffer.wrap(input), 0, input.length);
            blocks.close();
        }
        try (Drawbridge gpu =
                        Drawbridge.builder(GuestMemory.create()).backend("agx").open();
                Replay replay = gpu.replay(FILE)) {
            replay.onShow(replay::read);
            while (replay.playFrame()) {
                assertThat(gpu.totals().get(Counter.STALE_READS)).isZero();
            }
        } catch (IOException refusal) {
            assertThat(refusal).message().isNotBlank();
        }
    }
}
