package dev.drawbridge.cases;

import static dev.drawbridge.cases.Machine.A;
import static dev.drawbridge.cases.Machine.BLUE;
import static dev.drawbridge.cases.Machine.GREEN;
import static dev.drawbridge.cases.Machine.RED;
import static dev.drawbridge.cases.Machine.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Format;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Targets that are read while drawn, that overlap, or that lose their memory. */
class SurfaceCasesTest extends Cases {
    private static final Surface TALL = Surface.of(A, Format.RGBA8_UNORM, 4, 48);
    private static final Surface IN_A = Surface.of(A, Format.RGBA8_UNORM, 8, 4);
    private static final int IN_A_BYTES = (int) IN_A.sizeBytes();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void feedbackAtAnotherCoordinateSeesTheEarlierPicture(boolean opensThePass) {
        gpu.colorTarget(0, TALL);
        machine.use(Shader.GRADIENT, 0, 0);
        machine.drawBetween(-1, 1);
        if (opensThePass) {
            gpu.submit();
        }
        machine.use(Shader.TEXTURED, 0, 15);
        gpu.texture(0, TALL, Sampler.NEAREST);
        machine.drawBetween(-1, 1);

        int[] bands = IntStream.range(0, 4 * 48).map(pixel -> pixel / 4 & ~15).toArray();
        assertThat(machine.read(A, (int) TALL.sizeBytes())).isEqualTo(bands);
    }

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void theDrawAfterAFeedbackDrawIsOrderedToo(boolean promises, boolean opensThePass) {
        machine.paint(-1, 0, RED);
        if (opensThePass) {
            gpu.submit();
        }
        machine.use(Shader.TEXTURED, -4, 0);
        gpu.texture(0, SCREEN, Sampler.NEAREST);
        if (promises) {
            gpu.promise().bounds(4, 0, 4, 4).readsWithin(0, 0, 0, 4, 4);
        }
        machine.drawBetween(0, 1);
        machine.paint(-1, 0, BLUE);

        assertThat(machine.picture()).isEqualTo("BBBBRRRR");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOldAliasIsNotWrittenBackOverNewData(boolean readsTheOlderFirst) {
        clearTwoOverlappingTargets();
        machine.sync();
        machine.read(readsTheOlderFirst ? A : A + 4096, 8192);
        machine.read(readsTheOlderFirst ? A + 4096 : A, 8192);

        assertThat(Machine.wordsOf(machine.peek(A, 4096))).containsOnly(0x11111111);
        assertThat(Machine.wordsOf(machine.peek(A + 4096, 8192))).containsOnly(0x22222222);
    }

    @Test
    void aLateWriteBackDoesNotUndoACpuWrite() {
        clearTwoOverlappingTargets();
        gpu.hostReadBarrier(A, 12_288);
        long ticket = gpu.submit();
        machine.write(A + 4095, ByteBuffer.wrap(new byte[] {0x33, 0x44}));
        machine.bridge.await(ticket);

        assertThat(Machine.wordsOf(machine.peek(A + 4088, 16)))
                .containsExactly(0x11111111, 0x33111111, 0x22222244, 0x22222222);
        assertThat(machine.read(A + 4092, 8)).containsExactly(0x33111111, 0x22222244);
    }

    private static void clearTwoOverlappingTargets() {
        double ones = 0x11 / 255.0;
        gpu.colorTarget(0, Surface.of(A, Format.RGBA8_UNORM, 64, 32));
        gpu.clearColor(0, ones, ones, ones, ones);
        gpu.colorTarget(0, Surface.of(A + 4096, Format.R16_UINT, 64, 64));
        gpu.clearColor(0, 0x2222, 0, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"true,false", "true,true", "false,false", "false,true"})
    void aQueuedDrawKeepsATextureThatIsUnmapped(boolean submitted, boolean sameMemoryAgain) {
        machine.write(A, Bytes.repeated(RED, IN_A_BYTES));
        machine.use(Shader.TEXTURED, 0, 0);
        gpu.texture(0, IN_A, Sampler.NEAREST);
        machine.drawBetween(-1, 0);
        if (submitted) {
            gpu.submit();
        }
        if (sameMemoryAgain) {
            machine.whileUnmapped(
                    A, bytes -> bytes.put(0, Bytes.repeated(GREEN, IN_A_BYTES).array()));
        } else {
            machine.unmap(A);
            machine.map(A);
            machine.write(A, Bytes.repeated(GREEN, IN_A_BYTES));
        }
        machine.drawBetween(0, 1);

        assertThat(machine.picture()).isEqualTo("RRRRGGGG");
    }

    @Test
    void nothingIsWrittenBackAfterAnUnmap() {
        gpu.colorTarget(0, IN_A);
        machine.paint(-1, 1, RED);
        ByteBuffer reused = machine.peek(A, IN_A_BYTES);
        machine.whileUnmapped(A, bytes -> {
            assertThat(Machine.wordsOf(reused)).containsOnly(RED);
            reused.put(0, Bytes.repeated(0x5A5A5A5A, IN_A_BYTES).array());
            gpu.colorTarget(0, SCREEN);
            machine.paint(-1, 1, BLUE);
            assertThat(machine.picture()).isEqualTo("BBBBBBBB");
            assertThat(Machine.wordsOf(reused)).containsOnly(0x5A5A5A5A);
        });
        assertThat(machine.read(A, IN_A_BYTES)).containsOnly(0x5A5A5A5A);

        gpu.colorTarget(0, IN_A);
        machine.paint(-1, 0.5f, GREEN);
        assertThat(machine.read(A, 32))
                .containsExactly(GREEN, GREEN, GREEN, GREEN, GREEN, GREEN, 0x5A5A5A5A, 0x5A5A5A5A);
    }
}
