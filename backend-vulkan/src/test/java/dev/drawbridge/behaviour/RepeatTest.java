package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One thing happens between two draws of which the second would be a repeat. Each binding has a backing to itself. */
class RepeatTest {
    private static final int BLOCK_BYTES = 16 << 10;
    /** The point that only repeats draw. It is on a page of its own, and lands on pixel 9 of row 0. */
    private static final int FAR = 1024;

    private static final int X = 9;
    private static final long VERTICES = 0x10_0000;
    private static final long ALIAS = 0x20_0000;
    private static final long TEXELS = 0x30_0000;
    private static final long UNIFORMS = 0x40_0000;
    private static final long FAR_VALUE = VERTICES + FAR * Guest.POINT_BYTES + Integer.BYTES;
    private static final Surface TEXTURE = Surface.of(TEXELS, Format.R32_UINT, Guest.SIDE, Guest.SIDE);

    private final Guest guest = Guest.unvalidated(Options.DEFAULTS);
    private final Recorder recorder = guest.recorder;
    private final ByteBuffer vertices = block();
    private final ByteBuffer texels = block();
    private final ByteBuffer uniforms = block();

    @BeforeEach
    void drawEverythingOnce() {
        vertices.putInt(FAR * Guest.POINT_BYTES, X).putInt(FAR * Guest.POINT_BYTES + Integer.BYTES, 1);
        Backing backing = Backing.of(vertices);
        guest.memory.map(VERTICES, backing, 0, BLOCK_BYTES - 4096, MappingKind.ORDERED);
        guest.memory.map(ALIAS, backing);
        guest.memory.map(TEXELS, Backing.of(texels));
        guest.memory.map(UNIFORMS, Backing.of(uniforms));
        guest.usePoints("value");
        guest.use(Guest.POINTS, """
layout(location = 0) flat in uint value;
DB_UNIFORMS(0) Draw { uint added; };
DB_TEXTURE(0, usampler2D, source);
DB_COLOR(0, uvec4, color);
void main() { color = uvec4(value + added + dbTexel(source, dbPixel()).x); }
""");
        recorder.texture(0, TEXTURE, Sampler.NEAREST);
        recorder.uniforms(0, UNIFORMS, Integer.BYTES);
        guest.drawPoints(ALIAS, BLOCK_BYTES / Guest.POINT_BYTES);
        recorder.clearColor(0, 0, 0, 0, 0);
        guest.gpu.await(recorder.submit());
        settle();
    }

    @AfterEach
    void close() {
        guest.close();
    }

    @Test
    void newVerticesAreSeen() {
        store(vertices, FAR_VALUE, 2);
        assertThat(drawFar()).isEqualTo(2);
    }

    @Test
    void newTexelsAreSeen() {
        store(texels, TEXELS + 4 * X, 10);
        assertThat(drawFar()).isEqualTo(11);
    }

    @Test
    void newUniformsAreSeen() {
        store(uniforms, UNIFORMS, 20);
        assertThat(drawFar()).isEqualTo(21);
    }

    @Test
    void aWriteToTheTargetIsDrawnOver() {
        guest.write(Guest.SCREEN.address() + 4 * X, 7);
        assertThat(drawFar()).isEqualTo(1);
    }

    @Test
    void restoredMemoryIsSeen() {
        vertices.putInt((int) (FAR_VALUE - VERTICES), 2);
        guest.memory.restored();
        assertThat(drawFar()).isEqualTo(2);
    }

    @Test
    void anotherMappingIsSeen() {
        guest.memory.unmap(VERTICES, BLOCK_BYTES - 4096);
        guest.memory.map(
                VERTICES,
                Backing.of(block().putInt(FAR * Guest.POINT_BYTES, X).putInt((int) (FAR_VALUE - VERTICES), 2)));
        assertThat(drawFar()).isEqualTo(2);
    }

    @Test
    void aWriteBeforeTheStreamWasBoundIsSeen() {
        store(vertices, FAR_VALUE, 2);
        recorder.vertices(0, Guest.words(0, 0), Guest.POINT_BYTES);
        recorder.draw(Primitive.POINTS, 0, 1);
        guest.drawPoints(VERTICES, 1);
        assertThat(drawFar()).isEqualTo(2);
    }

    @Test
    void aNewViewportIsUsed() {
        recorder.viewport(1, 0, Guest.SIDE, Guest.SIDE, 0, 1);
        assertThat(drawFar()).isZero();
        assertThat(guest.pixel(X + 1, 0)).isEqualTo(1);
    }

    @Test
    void aSmallerTextureIsClampedTo() {
        store(texels, TEXELS + 4, 30);
        Surface small = Surface.of(TEXELS, Format.R32_UINT, 2, 1);
        for (Surface texture : List.of(small, TEXTURE, small, TEXTURE)) {
            recorder.texture(0, texture, Sampler.NEAREST);
            settle();
        }

        recorder.texture(0, small, Sampler.NEAREST);
        assertThat(drawFar()).isEqualTo(31);
    }

    @Test
    void verticesBeyondTheMappingAreRefusedThoughTheMirrorHasThem() {
        assertThatThrownBy(() -> recorder.draw(Primitive.POINTS, (BLOCK_BYTES - 4096) / Guest.POINT_BYTES, 1))
                .hasMessageContaining("not mapped");
    }

    @Test
    void aClosedProgramIsRefused() {
        Program program =
                guest.gpu.program(Guest.POINTS, "DB_COLOR(0, uvec4, color); void main() { color = uvec4(1); }");
        recorder.program(program);
        settle();
        program.close();
        assertThatThrownBy(this::drawFar).hasMessageContaining("closed");
    }

    @Test
    void aRepeatKeepsItsVerticesFromTheCpu() {
        repeatFar();
        store(vertices, FAR_VALUE - Integer.BYTES, X + 1);
        assertThat(drawFar()).isEqualTo(1);
        assertThat(guest.pixel(X + 1, 0)).isEqualTo(1);
    }

    @Test
    void aRepeatKeepsItsVerticesFromTheGpu() {
        repeatFar();
        recorder.fill(FAR_VALUE, Integer.BYTES, 2);
        assertThat(guest.pixel(X, 0)).isEqualTo(1);
    }

    @Test
    void aBatchOfNothingButRepeatsIsSubmittedOnceItIsFull() {
        long batches = guest.count(Counter.BATCHES);
        for (int draw = 0; draw < 400_000; draw++) {
            recorder.draw(Primitive.POINTS, FAR, 1);
        }
        assertThat(guest.count(Counter.BATCHES)).isGreaterThan(batches);
    }

    /** Draws the first point until that is a repeat. */
    private void settle() {
        long before = guest.count(Counter.REPEATED_DRAWS);
        for (int draw = 0; draw < 6; draw++) {
            guest.drawPoints(VERTICES, 1);
        }
        assertThat(guest.count(Counter.REPEATED_DRAWS)).isGreaterThan(before);
    }

    private void repeatFar() {
        long before = guest.count(Counter.REPEATED_DRAWS);
        recorder.draw(Primitive.POINTS, FAR, 1);
        assertThat(guest.count(Counter.REPEATED_DRAWS)).isEqualTo(before + 1);
    }

    private int drawFar() {
        recorder.draw(Primitive.POINTS, FAR, 1);
        return guest.pixel(X, 0);
    }

    private void store(ByteBuffer block, long address, int value) {
        block.putInt((int) address & (BLOCK_BYTES - 1), value);
        guest.memory.written(address, Integer.BYTES);
    }

    private static ByteBuffer block() {
        return ByteBuffer.allocate(BLOCK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }
}
