package dev.drawbridge.captures;

import static dev.drawbridge.captures.Console.RAM;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Capture;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Replay;
import dev.drawbridge.memory.GuestMemory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Files that are cut short, damaged, foreign or from the future. All are played on one device, which stays usable. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class BadFileTest {
    private static final int FRAMES = 3;

    private final int[] frameEnds = new int[FRAMES];
    private byte[] good;
    private Path file;
    private Drawbridge gpu;

    @BeforeAll
    void captureThreeFrames(@TempDir Path folder) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Console console = new Console()) {
            Capture capture = console.gpu.capture(out);
            for (int frame = 0; frame < FRAMES; frame++) {
                console.write(RAM, frame + 1);
                console.recorder.copy(RAM, RAM + 4, 4);
                capture.show(Console.words(RAM + 4, 1));
                console.recorder.endFrame();
                frameEnds[frame] = out.size();
            }
        }
        good = out.toByteArray();
        file = folder.resolve("capture");
        gpu = Drawbridge.open(GuestMemory.create());
    }

    @AfterAll
    void close() {
        gpu.close();
    }

    private List<Integer> play(byte[] bytes, boolean truncated) throws IOException {
        List<Integer> shown = new ArrayList<>();
        try (Replay replay = gpu.replay(Files.write(file, bytes))) {
            replay.onShow(surface -> shown.add(replay.read(surface).getInt()));
            assertThat(Console.playAll(replay)).isEqualTo(replay.frames());
            assertThat(replay.isTruncated()).isEqualTo(truncated);
        }
        return shown;
    }

    @Test
    void closingTheDeviceCompletesTheFile() throws IOException {
        assertThat(play(good, false)).containsExactly(1, 2, 3);
    }

    @Test
    void everyTruncationPlaysItsWholeFrames() throws IOException {
        for (int length = 12; length < good.length; length += 3) {
            int cut = length;
            int whole = (int) Arrays.stream(frameEnds).filter(end -> end <= cut).count();
            assertThat(play(Arrays.copyOf(good, cut), true))
                    .as("cut at %d", cut)
                    .isEqualTo(List.of(1, 2, 3).subList(0, whole));
        }
    }

    @Test
    void everyDamagedByteIsFound() {
        for (int at = 12; at < good.length; at++) {
            byte[] bad = good.clone();
            bad[at] ^= (byte) (1 << at % 8);
            assertThatThrownBy(() -> play(bad, false))
                    .as("byte %d", at)
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("damaged");
        }
    }

    @Test
    void refusesANewerVersionAndOtherFilesByName() {
        byte[] newer = good.clone();
        newer[8] = 3;
        assertThatThrownBy(() -> play(newer, false)).hasMessageContaining("format version 3");
        assertThatThrownBy(() -> play(new byte[0], false)).hasMessageContaining("not a Drawbridge capture");
        assertThatThrownBy(() -> play(Arrays.copyOf(good, 9), true)).hasMessageContaining("truncated");
    }

    /** Written from the manual alone: a bank, a mapping, an optional record, a fill and a picture. */
    private static byte[] version1Records() {
        return HexFormat.of()
                .parseHex("0206" + "001000" + "0618" + "001000000e" + hex("ORDERED") + "80100261" + "8e0206" + "000854"
                        + "101a" + "0010" + hex("R32_UINT") + "020208");
    }

    @Test
    void playsVersion1AsTheManualDescribesIt() throws IOException {
        assertThat(play(wrap(version1Records()), false)).containsExactly(42);
    }

    @Test
    void refusesAnUnknownRecordAndALengthThatNothingBacks() {
        assertThatThrownBy(() -> play(wrap(HexFormat.of().parseHex("900300")), false))
                .hasMessageContaining("record of kind 200");
        assertThatThrownBy(() -> play(wrap(HexFormat.of().parseHex("0a8080808008")), false))
                .hasMessageContaining("runs past the end");
    }

    @Test
    void wrongRecordsUnderRightChecksumsPlayOrAreRefused() {
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 200; trial++) {
            byte[] records = version1Records();
            records[random.nextInt(records.length)] = (byte) random.nextInt(256);
            try (Replay replay = gpu.replay(Files.write(file, wrap(records)))) {
                replay.onShow(replay::read);
                Console.playAll(replay);
            } catch (IOException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(120, 199);
    }

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(US_ASCII));
    }

    /** Makes a file of one block, which DEFLATE stores as it is. */
    private static byte[] wrap(byte[] records) {
        ByteBuffer packed = littleEndian(5 + records.length)
                .put((byte) 1)
                .putShort((short) records.length)
                .putShort((short) ~records.length)
                .put(records);
        ByteBuffer headerAndNumber = littleEndian(24)
                .putInt(packed.capacity())
                .putInt(records.length)
                .putInt(2)
                .putInt(crc(packed));
        return littleEndian(32 + packed.capacity())
                .put("DRAWBCAP".getBytes(US_ASCII))
                .putInt(1)
                .put(headerAndNumber.slice(0, 16))
                .putInt(crc(headerAndNumber))
                .put(packed.flip())
                .array();
    }

    private static int crc(ByteBuffer bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes.duplicate().clear());
        return (int) crc.getValue();
    }

    private static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
