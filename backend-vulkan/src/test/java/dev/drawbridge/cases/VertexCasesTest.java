package dev.drawbridge.cases;

import static dev.drawbridge.cases.Machine.A;
import static dev.drawbridge.cases.Machine.B;
import static dev.drawbridge.cases.Machine.BLUE;
import static dev.drawbridge.cases.Machine.GREEN;
import static dev.drawbridge.cases.Machine.RED;
import static dev.drawbridge.cases.Machine.SCREEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Counter;
import dev.drawbridge.Format;
import dev.drawbridge.IndexType;
import dev.drawbridge.Primitive;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws must read the newest vertices, and earlier draws must keep theirs. */
class VertexCasesTest extends Cases {
    private static final ByteBuffer LEFT = Bytes.quad(-1, 0);
    private static final ByteBuffer RIGHT = Bytes.quad(0, 1);

    @Test
    void verticesRewrittenBetweenDraws() {
        machine.write(A, LEFT);
        machine.drawQuad(A, RED);
        machine.write(A, RIGHT);
        machine.drawQuad(A, GREEN);

        assertThat(machine.picture()).isEqualTo("RRRRGGGG");
    }

    @Test
    void verticesRewrittenWhileTheirBatchIsInFlight() {
        machine.write(A, LEFT);
        machine.drawQuad(A, RED);
        gpu.submit();
        machine.write(A, RIGHT);
        machine.drawQuad(A, GREEN);

        assertThat(machine.picture()).isEqualTo("RRRRGGGG");
    }

    @Test
    void rewrittenVerticesAreStillNewInALaterBatch() {
        verticesRewrittenBetweenDraws();
        machine.drawQuad(A, BLUE);

        assertThat(machine.picture()).isEqualTo("RRRRBBBB");
    }

    @Test
    void aDrawThatUploadedNothingKeepsItsVertices() {
        drawFromVerticesThatAreAlreadyUploaded();
        machine.write(A, RIGHT);
        machine.drawQuad(A, GREEN);

        assertThat(machine.picture()).isEqualTo("RRRRGGGG");
    }

    @Test
    void aWriteToUnreadBytesOfThePageCostsNothing() {
        drawFromVerticesThatAreAlreadyUploaded();
        long batches = machine.count(Counter.BATCHES);
        long orderedCopies = machine.count(Counter.ORDERED_COPIES);
        machine.write(A + 256, RIGHT);
        machine.drawQuad(A + 256, GREEN);

        if (configuration.shortcuts && configuration.kind == MappingKind.ORDERED) {
            assertThat(machine.count(Counter.BATCHES)).isEqualTo(batches);
            assertThat(machine.count(Counter.ORDERED_COPIES)).isEqualTo(orderedCopies);
        }
        assertThat(machine.picture()).isEqualTo("RRRRGGGG");
    }

    private static void drawFromVerticesThatAreAlreadyUploaded() {
        machine.write(A, LEFT);
        machine.drawQuad(A, BLUE);
        machine.sync();
        gpu.clearColor(0, 0, 0, 0, 0);
        machine.drawQuad(A, RED);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 3})
    void aTargetUsedAsVertices(int offsetBytes) {
        ByteBuffer encoded = Bytes.of(64).put(offsetBytes, RIGHT, 0, RIGHT.capacity());
        drawBytesIntoA(encoded);
        machine.drawQuad(A + offsetBytes, GREEN);

        assertThat(machine.count(Counter.STALLS)).isZero();
        assertThat(machine.picture()).isEqualTo("....GGGG");
        assertThat(machine.read(A, 64)).isEqualTo(Machine.wordsOf(encoded));
    }

    @ParameterizedTest
    @CsvSource({"UINT8,false", "UINT16,false", "UINT32,false", "UINT16,true", "UINT32,true"})
    void aTargetUsedAsIndices(IndexType type, boolean promisesRange) {
        ByteBuffer encoded = Bytes.of(64);
        for (int i = 0; i < 4; i++) {
            encoded.put(i * type.sizeBytes(), (byte) (4 + i));
        }
        machine.write(B, LEFT);
        machine.write(B + 32, RIGHT);
        drawBytesIntoA(encoded);
        machine.use(Shader.SOLID, GREEN, 0);
        gpu.vertices(0, B, 8);
        gpu.indices(type, A);
        if (promisesRange) {
            gpu.promise().vertexRange(0, 8);
        }
        gpu.drawIndexed(Primitive.TRIANGLE_STRIP, 0, 4, 0);

        assertThat(machine.count(Counter.STALLS)).isEqualTo(promisesRange && machine.deviceBoundsAccesses() ? 0 : 1);
        assertThat(machine.picture()).isEqualTo("....GGGG");
    }

    private static void drawBytesIntoA(ByteBuffer bytes) {
        machine.write(A, Bytes.of(64));
        gpu.colorTarget(0, Surface.of(A, Format.RGBA8_UNORM, 16, 1));
        machine.use(Shader.TABLE, 0, 0);
        gpu.uniforms(0, bytes);
        machine.drawBetween(-1, 1);
        gpu.barrier();
        gpu.colorTarget(0, SCREEN);
    }

    /** A vertex is two floats, or where the stride is too small for that, two signed shorts or bytes. */
    @ParameterizedTest
    @CsvSource({"69,0", "69,1", "8,1", "2,0", "2,1", "6,0", "6,1"})
    void aStrideOrBaseThatMisalignsAttributes(int strideBytes, int offsetBytes) {
        VertexFormat format = strideBytes >= 8
                ? VertexFormat.FLOAT32_2
                : strideBytes >= 4 ? VertexFormat.SNORM16_2 : VertexFormat.SNORM8_2;
        long base = A + offsetBytes;
        int[][] corners = {{-1, -1}, {0, -1}, {-1, 1}, {0, 1}};
        for (int i = 0; i < corners.length; i++) {
            machine.write(base + (long) i * strideBytes, vertex(format, corners[i][0], corners[i][1]));
        }
        gpu.vertexLayout(VertexLayout.of(format));
        gpu.vertices(0, base, strideBytes);
        machine.use(Shader.SOLID, RED, 0);
        gpu.draw(Primitive.TRIANGLE_STRIP, 0, 4);
        machine.write(base, vertex(format, 1, -1));
        machine.write(base + 2L * strideBytes, vertex(format, 1, 1));
        machine.use(Shader.SOLID, GREEN, 0);
        gpu.draw(Primitive.TRIANGLE_STRIP, 0, 4);

        assertThat(machine.picture()).isEqualTo("RRRRGGGG");
    }

    private static ByteBuffer vertex(VertexFormat format, int x, int y) {
        return switch (format) {
            case SNORM8_2 -> Bytes.of(2).put(0, (byte) (127 * x)).put(1, (byte) (127 * y));
            case SNORM16_2 -> Bytes.of(4).putShort(0, (short) (32_767 * x)).putShort(2, (short) (32_767 * y));
            default -> Bytes.floats(x, y);
        };
    }

    @Test
    void aFetchBeyondTheWindowIsRejected() {
        machine.write(A, Bytes.floats(-1, -1, -1, -1, -1, -1, -1, -1, 3, -1, -1, 3));
        machine.write(B, LEFT);
        machine.use(Shader.SOLID, GREEN, 0);
        gpu.vertices(0, A, 8, 3 * 8);
        gpu.indices(IndexType.UINT32, Bytes.words(0, 1, 2, 3, 4, 5));

        assertThatThrownBy(() -> gpu.drawIndexed(Primitive.TRIANGLES, 0, 6, 0))
                .isInstanceOf(BadCommandException.class)
                .hasMessageContaining("window");
        machine.drawQuad(B, RED);
        assertThat(machine.picture()).isEqualTo("RRRR....");
    }

    @Test
    void anOversizedWindowDrawsNormally() {
        machine.write(A, Bytes.floats(-1, -1, 3, -1, -1, 3));
        machine.use(Shader.SOLID, GREEN, 0);
        gpu.vertices(0, A, 8, 0xFFFF_FFF0L);
        gpu.draw(Primitive.TRIANGLES, 0, 3);

        assertThat(machine.picture()).isEqualTo("GGGGGGGG");
    }

    /** Case 16, with every kind of mapping and tracking. */
    @Test
    void constantsUpdatedInTheCommandStream() {
        machine.use(Shader.TABLE, 0, 0);
        gpu.uniforms(0, A, 64);
        for (int column = 0; column < 8; column++) {
            int color = column % 2 == 0 ? RED : GREEN;
            gpu.fill(A, 32, BLUE);
            gpu.upload(A + 4L * column, Bytes.words(color));
            machine.drawBetween(column / 4f - 1, (column + 1) / 4f - 1);
        }

        if (configuration.shortcuts) {
            assertThat(machine.count(Counter.RENDER_PASSES)).isLessThanOrEqualTo(2);
        }
        assertThat(machine.picture()).isEqualTo("RGRGRGRG");
        assertThat(machine.read(A + 24, 8)).containsExactly(BLUE, GREEN);
    }
}
