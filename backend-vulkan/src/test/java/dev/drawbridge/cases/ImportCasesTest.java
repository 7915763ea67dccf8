package dev.drawbridge.cases;

import static dev.drawbridge.cases.Machine.A;
import static dev.drawbridge.cases.Machine.B;
import static dev.drawbridge.cases.Machine.GREEN;
import static dev.drawbridge.cases.Machine.RED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.drawbridge.Access;
import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.oracle.WrappedBackend;
import dev.drawbridge.spi.device.Device;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.system.MemoryUtil;

/** Fenced native memory is used in place where the driver takes it, and gives the same result where it does not. */
class ImportCasesTest {
    private static final Options OPTIONS = Configuration.FENCED.options();
    private static final Options ALWAYS_IN_PLACE = OPTIONS.with(Option.MIRROR_REREADS, false);
    private static final int ROUNDS = 5;

    @Test
    void aDrawADispatchAndACopyWorkInPlace() {
        try (Machine machine = new Machine(Configuration.FENCED)) {
            assumeTrue(machine.canImport(), "the device cannot import");
            machine.map(A);
            machine.write(A, Bytes.quad(-1, 0));
            machine.write(A + 256, Bytes.words(1, 2, 3));
            // The screen is an image, which no GPU keeps in guest memory; cleared, it needs no upload.
            machine.gpu.clearColor(0, 0, 0, 0, 0);
            machine.use(Shader.COUNTED, RED, 0);
            machine.gpu.vertices(0, A, 8);
            machine.gpu.storage(1, A + 256, 4, Access.READ_WRITE);

            assertInPlace(machine, () -> machine.gpu.draw(Primitive.TRIANGLE_STRIP, 0, 4));
            assertInPlace(machine, () -> machine.add(A + 256, 3, 100));
            assertInPlace(machine, () -> machine.gpu.copy(A + 256, A + 512, 12));
            machine.sync();

            // Nothing was acquired, so only the GPU itself can have put these here. The draw covered 16 pixels.
            assertThat(Machine.wordsOf(machine.peek(A + 256, 12))).containsExactly(117, 102, 103);
            assertThat(machine.read(A + 512, 12)).containsExactly(117, 102, 103);
            int storageBytes = 12;
            assertThat(machine.count(Counter.UPLOADED_BYTES))
                    .isLessThanOrEqualTo(machine.deviceBoundsAccesses() ? 0 : storageBytes);
            assertThat(machine.count(Counter.WRITTEN_BACK_BYTES)).isZero();
            assertThat(machine.picture()).isEqualTo("RRRR....");
        }
    }

    private static void assertInPlace(Machine machine, Runnable command) {
        long before = machine.count(Counter.IN_PLACE_ACCESSES);
        command.run();
        assertThat(machine.count(Counter.IN_PLACE_ACCESSES)).isGreaterThan(before);
    }

    /** The budget has room for B alone, so B would be lost if the refusal lowered it or the attempt used it up. */
    @Test
    void aRefusedImportIsCopiedAndNotTriedAgain() {
        ByteBuffer refused = Machine.alignedMemory(Machine.RAM_BYTES);
        AtomicInteger attempts = new AtomicInteger();
        UnaryOperator<Device> refusing =
                device -> WrappedBackend.intercept(Device.class, device, (method, arguments, forward) -> {
                    if (method.equals("importMemory") && arguments[0].equals(MemoryUtil.memAddress0(refused))) {
                        attempts.incrementAndGet();
                        return null;
                    }
                    return forward.get();
                });
        try (Machine machine = new Machine(
                Configuration.FENCED, ALWAYS_IN_PLACE.with(Option.IMPORT_BUDGET_BYTES, Machine.RAM_BYTES), refusing)) {
            assumeTrue(machine.canImport(), "the device cannot import");
            drawFromBothAndWriteA(machine, refused);

            assertThat(attempts).hasValue(1);
            assertThat(machine.count(Counter.IMPORT_FAILURES)).isOne();
            assertThat(machine.count(Counter.LIVE_IMPORTS)).isOne();
            assertThat(machine.count(Counter.IN_PLACE_ACCESSES)).isGreaterThanOrEqualTo(ROUNDS);
        }
    }

    /** Some drivers import a shared file and some refuse it. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileBackedMappingGivesTheSameResult(boolean imports, @TempDir Path folder) throws IOException {
        Path path = folder.resolve("ram");
        try (FileChannel file = FileChannel.open(
                        path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
                Machine machine = new Machine(
                        Configuration.FENCED, ALWAYS_IN_PLACE.with(Option.IMPORTS, imports), device -> device)) {
            drawFromBothAndWriteA(machine, file.map(FileChannel.MapMode.READ_WRITE, 0, Machine.RAM_BYTES));

            assertThat(machine.count(Counter.IMPORT_FAILURES)).isLessThanOrEqualTo(1);
            assertThat(machine.count(Counter.IN_PLACE_ACCESSES) >= ROUNDS)
                    .as("B is used in place")
                    .isEqualTo(imports && machine.canImport());
        }
        assertThat(ByteBuffer.wrap(Files.readAllBytes(path))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getInt(256))
                .isEqualTo(ROUNDS);
    }

    private static void drawFromBothAndWriteA(Machine machine, ByteBuffer memoryOfA) {
        machine.map(A, memoryOfA);
        machine.map(B);
        machine.write(A, Bytes.quad(-1, 0));
        machine.write(B, Bytes.quad(0, 1));
        for (int round = 0; round < ROUNDS; round++) {
            machine.drawQuad(A, RED);
            machine.drawQuad(B, GREEN);
            machine.add(A + 256, 1, 1);
            machine.gpu.submit();
        }
        assertThat(machine.picture()).isEqualTo("RRRRGGGG");
        assertThat(machine.read(A + 256, 4)).containsExactly(ROUNDS);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 64 * 1024})
    void anImportIsNeverRoundedOutOfTheMapping(long alignmentBytes) {
        int mappedBytes = 12 * 1024;
        ByteBuffer block = Machine.alignedMemory(Machine.RAM_BYTES);
        ByteBuffer given = block.slice(4096, mappedBytes);
        UnaryOperator<Device> watching =
                device -> WrappedBackend.intercept(Device.class, device, (method, arguments, forward) -> {
                    if (method.equals("importMemory")) {
                        long offset = (Long) arguments[0] - MemoryUtil.memAddress0(given);
                        assertThat(offset).isNotNegative();
                        assertThat(offset + (Long) arguments[1]).isLessThanOrEqualTo(mappedBytes);
                    }
                    return forward.get();
                });
        try (Machine machine = new Machine(
                Configuration.FENCED, OPTIONS.with(Option.IMPORT_ALIGNMENT_BYTES, alignmentBytes), watching)) {
            machine.map(A, given);
            machine.write(A, Bytes.quad(-1, 0));
            machine.drawQuad(A, RED);
            machine.add(A + mappedBytes - 4, 1, 7);

            assertThat(machine.picture()).isEqualTo("RRRR....");
            assertThat(machine.read(A + mappedBytes - 8, 8)).containsExactly(0, 7);
            assertThat(Machine.wordsOf(block.slice(0, 4096))).containsOnly(0);
            assertThat(Machine.wordsOf(block.slice(4096 + mappedBytes, 4096))).containsOnly(0);
        }
    }
}
