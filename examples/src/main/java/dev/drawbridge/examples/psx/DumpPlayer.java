package dev.drawbridge.examples.psx;

import java.io.IOException;
import java.nio.file.Path;

/** Plays a recording of the traffic on a PlayStation GPU's ports. */
public final class DumpPlayer {
    private static final int GP0_WORDS = 0x00;
    private static final int GP1_WORDS = 0x01;
    private static final int VERTICAL_SYNC = 0x02;
    private static final int READ_AND_DROP = 0x03;
    private static final int READ_AND_KEEP = 0x04;
    private static final int GPU_MODEL = 0x06;

    private static final int MODEL_WITH_2_MIB = 3;

    private static final int WORDS_AT_ONCE = 1024;

    private DumpPlayer() {}

    /**
     * Plays a {@code .psxgpu}, {@code .psxgpu.zst} or {@code .psxgpu.xz} file to its end, or until it has shown that
     * many frames. After an error, the GPU holds what was drawn so far and is ready for a new command.
     *
     * @throws BadDumpException if the file is truncated or of another kind
     */
    public static void play(Path file, PlayStationGpu gpu, long frameLimit) throws IOException {
        play(file, gpu, frameLimit, () -> {});
    }

    /** Does the same, and calls back after each vertical sync. */
    public static void play(Path file, PlayStationGpu gpu, long frameLimit, Runnable onFrame) throws IOException {
        try (DumpReader dump = DumpReader.open(file)) {
            dump.readHeader();
            int[] words = new int[WORDS_AT_ONCE];
            long frames = 0;
            while (frames < frameLimit && dump.nextPacket()) {
                playPacket(dump, gpu, words);
                if (dump.type() == VERTICAL_SYNC) {
                    frames++;
                    onFrame.run();
                }
            }
            // Emulators stop recording at a vertical sync, whatever the guest is in the middle of.
            if (gpu.isInsideCommand() && dump.type() != VERTICAL_SYNC) {
                throw new BadDumpException("truncated: the dump ends inside a GP0 command");
            }
        } finally {
            gpu.gp1(PlayStationGpu.RESET_COMMAND_BUFFER << 24);
        }
    }

    private static void playPacket(DumpReader dump, PlayStationGpu gpu, int[] words) throws IOException {
        switch (dump.type()) {
            case GP0_WORDS -> {
                while (dump.hasWord()) {
                    int count = dump.nextWords(words);
                    for (int at = 0; at < count; at++) {
                        gpu.gp0(words[at]);
                    }
                }
            }
            case GP1_WORDS -> {
                while (dump.hasWord()) {
                    gpu.gp1(dump.nextWord());
                }
            }
            case VERTICAL_SYNC -> gpu.verticalSync();
            case READ_AND_DROP, READ_AND_KEEP -> {
                long wanted = dump.hasWord() ? Integer.toUnsignedLong(dump.nextWord()) : 0;
                for (; wanted > 0 && gpu.canRead(); wanted--) {
                    gpu.read();
                }
            }
            case GPU_MODEL -> {
                if (dump.hasWord() && dump.nextWord() == MODEL_WITH_2_MIB) {
                    throw new BadDumpException(
                            "the dump is of an arcade GPU with 2 MiB of VRAM; only 1 MiB is supported");
                }
            }
            default -> {} // Comments and the like.
        }
    }
}
