package dev.drawbridge.examples.psx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.drawbridge.Options;
import dev.drawbridge.examples.ValidatedDevice;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class DumpPlayerTest {
    private static final String HEADER = "PSXGPUDUMPv1r1\0\0";
    private static final int VERTICAL_SYNC = 0x0200_0000;

    /** Uploads the pixels 1 and 2, in two GP0 packets with others between them. */
    private static final int[] SPLIT_UPLOAD = {
        0x0600_0001,
        2,
        0x0000_0002,
        0xA000_0000,
        0,
        0x0100_0001,
        0x0400_0002,
        0x7700_0002,
        0,
        0,
        0x0200_0002,
        9,
        9,
        0x0000_0002,
        0x0001_0002,
        0x0002_0001
    };

    private static ValidatedDevice device;
    private static PlayStationGpu gpu;

    @TempDir
    Path folder;

    @BeforeAll
    static void open() {
        device = ValidatedDevice.open(Options.DEFAULTS);
        gpu = new PlayStationGpu(device.memory(), device.bridge());
    }

    @AfterAll
    static void close() {
        gpu.close();
        device.close();
    }

    @BeforeEach
    void clearFirstPixels() {
        gpu.gp0(0x0200_0000);
        gpu.gp0(0);
        gpu.gp0(0x0001_0010);
    }

    @Test
    void aCommandSpansPacketsAndUnknownOnesAreSkipped() throws IOException {
        assertUploads("a.psxgpu", dump(HEADER, SPLIT_UPLOAD));
    }

    @Test
    void readsTheHeaderWithNoRevision() throws IOException {
        assertUploads("a.psxgpu", dump("PSXGPUDUMPv1\0\0", SPLIT_UPLOAD));
    }

    @Test
    void readsZstd() throws IOException {
        assertUploads("a.psxgpu.zst", Zstd.compress(dump(HEADER, SPLIT_UPLOAD)));
    }

    @Test
    void readsXz() throws IOException {
        assertUploads("a.psxgpu.xz", xz(dump(HEADER, SPLIT_UPLOAD)));
    }

    @Test
    void readPacketsTakeTheirWordsAndNoMoreThanThereAre() throws IOException {
        play("a.psxgpu", dump(HEADER, 0x0000_0003, 0xC000_0000, 0, 0x0001_0008, 0x0300_0001, 1, 0x0400_0001, -1));
        assertThat(gpu.canRead()).isFalse();
    }

    @Test
    void stopsAtTheFrameLimit() throws IOException {
        byte[] dump = dump(HEADER, 4, 0xA000_0000, 0, 0x0001_0001, 1, VERTICAL_SYNC, 4, 0xA000_0000, 1, 0x0001_0001, 2);
        DumpPlayer.play(Files.write(folder.resolve("a.psxgpu"), dump), gpu, 1);
        assertThat(gpu.vram()).startsWith(1, 0);
    }

    @Test
    void aDumpMayEndInsideACommandAtAVerticalSync() throws IOException {
        play("a.psxgpu", dump(HEADER, 4, 0xA000_0000, 0, 0x0001_0008, 0x0002_0001, VERTICAL_SYNC));
        assertThat(gpu.vram()).startsWith(1, 2, 0);
    }

    @Test
    void truncationIsNamedAndTheNextDumpPlays() throws IOException {
        byte[] whole = dump(HEADER, SPLIT_UPLOAD);
        assertRefused("a.psxgpu", Arrays.copyOf(whole, 13), "truncated: the dump ends inside its header");
        assertRefused("a.psxgpu", Arrays.copyOf(whole, 18), "inside a packet's header, after 18 bytes");
        assertRefused("a.psxgpu", Arrays.copyOf(whole, 36), "truncated: the dump ends inside a GP0 command");
        assertRefused("a.psxgpu", Arrays.copyOf(whole, 52), "truncated: the dump ends inside a packet");
        assertRefused("a.psxgpu", Arrays.copyOf(whole, whole.length - 1), "truncated: the dump ends inside a packet");
        assertRefused("a.psxgpu.xz", Arrays.copyOf(xz(whole), 5), "truncated");
        assertRefused("a.psxgpu.xz", Arrays.copyOf(xz(whole), 40), "truncated");
        assertThatThrownBy(() -> play("a.psxgpu.zst", Arrays.copyOf(Zstd.compress(whole), 30)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("Truncated");
        assertUploads("a.psxgpu", whole);
    }

    @Test
    void foreignFilesAreNamed() {
        assertRefused("a.psxgpu", new byte[0], "not a PlayStation GPU dump");
        assertRefused("a.psxgpu", dump("GIF89a and so on"), "not a PlayStation GPU dump");
        assertRefused("a.psxgpu", dump("PSXGPUDUMPv2r1\0\0"), "version 'v2r1' is not supported");
        assertRefused("a.psxgpu", dump(HEADER, 0x0600_0001, 3), "2 MiB");
    }

    private void assertUploads(String name, byte[] bytes) throws IOException {
        play(name, bytes);
        assertThat(gpu.vram()).startsWith(1, 2, 0);
    }

    private void assertRefused(String name, byte[] bytes, String message) {
        assertThatThrownBy(() -> play(name, bytes))
                .isInstanceOf(BadDumpException.class)
                .hasMessageContaining(message);
    }

    private void play(String name, byte[] bytes) throws IOException {
        DumpPlayer.play(Files.write(folder.resolve(name), bytes), gpu, Long.MAX_VALUE);
    }

    private static byte[] dump(String header, int... words) {
        ByteBuffer bytes =
                ByteBuffer.allocate(header.length() + 4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(header.getBytes(StandardCharsets.US_ASCII)).asIntBuffer().put(words);
        return bytes.array();
    }

    private static byte[] xz(byte[] bytes) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new XZOutputStream(compressed, new LZMA2Options(0))) {
            out.write(bytes);
        }
        return compressed.toByteArray();
    }
}
