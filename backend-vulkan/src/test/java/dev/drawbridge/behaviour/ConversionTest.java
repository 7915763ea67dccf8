package dev.drawbridge.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.ByteSwap;
import dev.drawbridge.Counter;
import dev.drawbridge.IndexType;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Big-endian vertices, indices and uniforms are converted once, and again when they are written. */
class ConversionTest {
    private static final long MESH = Guest.RAM;
    private static final long INDICES = Guest.RAM + 0x1000;
    private static final long UNIFORMS = Guest.RAM + 0x2000;

    /** Has four points, of which the indices name the second and the fourth. */
    private static Guest withMesh(Options options) {
        Guest guest = new Guest(options);
        ByteBuffer bigEndian = ByteBuffer.wrap(guest.ram.array());
        for (int point = 0; point < 4; point++) {
            bigEndian.putShort((short) point).putShort((short) 2).putInt(100 + point);
        }
        bigEndian.position(0x1000).putShort((short) 1).putShort((short) 3);
        bigEndian.putInt(0x2000, 1000);
        guest.memory.written(Guest.RAM, 0x3000);
        guest.use(Guest.POINTS, """
                layout(location = 0) flat in uint value;
                DB_UNIFORMS(0) Draw { uint added; };
                DB_COLOR(0, uvec4, color);
                void main() { color = uvec4(value + added); }
                """);
        guest.recorder.vertexLayout(
                VertexLayout.of(VertexFormat.UINT16_2, VertexFormat.UINT32).bigEndian());
        guest.recorder.vertices(0, MESH, Guest.POINT_BYTES);
        guest.recorder.indices(IndexType.UINT16, INDICES, ByteSwap.IN_16);
        guest.recorder.uniforms(0, UNIFORMS, 4, ByteSwap.IN_32);
        return guest;
    }

    /** Returns how many bindings it converted. */
    private static long frame(Guest guest) {
        long before = guest.count(Counter.REPACKS);
        guest.recorder.clearColor(0, 0, 0, 0, 0);
        guest.recorder.drawIndexed(Primitive.POINTS, 0, 2, 0);
        guest.recorder.endFrame();
        return guest.count(Counter.REPACKS) - before;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUnchangedMeshIsConvertedOnce(boolean keeps) {
        try (Guest guest = withMesh(Options.DEFAULTS.with(Option.KEPT_CONVERSIONS, keeps))) {
            assertThat(frame(guest)).isEqualTo(3);
            guest.write(MESH + 0x800, 1);
            assertThat(frame(guest)).isEqualTo(keeps ? 0 : 3);
            assertThat(guest.count(Counter.CONVERSION_REUSES)).isEqualTo(keeps ? 3 : 0);
            assertThat(new int[] {guest.pixel(0, 2), guest.pixel(1, 2), guest.pixel(3, 2)})
                    .containsExactly(0, 1101, 1103);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRewrittenMeshIsConvertedAgainUntilItRests(boolean byGpu) {
        try (Guest guest = withMesh(Guest.GPU_TRANSFERS)) {
            frame(guest);
            for (int value = 1; value < 4; value++) {
                if (byGpu) {
                    guest.recorder.fill(MESH + 28, 4, Integer.reverseBytes(value));
                } else {
                    guest.write(MESH + 28, Integer.reverseBytes(value));
                }
                assertThat(frame(guest)).isOne();
                assertThat(guest.pixel(3, 2)).isEqualTo(1000 + value);
            }
            assertThat(frame(guest))
                    .as("the last result lay in room that its batch gives back")
                    .isOne();
            assertThat(frame(guest)).isZero();
            assertThat(guest.pixel(3, 2)).isEqualTo(1003);
        }
    }

    @Test
    void theSameBytesAsALaterVertexGetRoomForThoseBefore() {
        try (Guest guest = withMesh(Options.DEFAULTS)) {
            guest.recorder.vertices(0, MESH + 3 * Guest.POINT_BYTES, Guest.POINT_BYTES);
            guest.recorder.draw(Primitive.POINTS, 0, 1);
            guest.recorder.clearColor(0, 0, 0, 0, 0);
            guest.recorder.vertices(0, MESH, Guest.POINT_BYTES);
            guest.recorder.draw(Primitive.POINTS, 3, 1);
            assertThat(guest.pixel(3, 2)).isEqualTo(1103);
            assertThat(guest.count(Counter.REPACKS))
                    .as("the uniforms, and the vertex twice")
                    .isEqualTo(3);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void thePartsOfAMeshShareTheirVertices(boolean smallBar) {
        int vertices = 4000;
        int stride = 11;
        long mesh = Guest.RAM + 0x4001;
        try (Guest guest = withMesh(Options.DEFAULTS.with(Option.ASSUME_SMALL_BAR, smallBar))) {
            ByteBuffer bigEndian = ByteBuffer.wrap(guest.ram.array());
            for (int vertex = 0; vertex < vertices; vertex++) {
                bigEndian.putInt(0x4001 + vertex * stride, (vertex & 15) << 16 | (vertex >> 4 & 15));
                bigEndian.putInt(0x4005 + vertex * stride, vertex);
            }
            guest.memory.written(mesh, (long) vertices * stride);
            guest.recorder.vertices(0, mesh, stride);
            for (int frame = 0; frame < 3; frame++) {
                // Each part reaches further than the last at both ends.
                for (int part = 40 * frame; part < 40 * frame + 40; part++) {
                    drawPoints(guest, 127 - part, 3712 + part);
                }
                guest.recorder.endFrame();
            }
            assertThat(guest.count(Counter.UPLOADED_BYTES)).isLessThan(3L * vertices * Guest.POINT_BYTES);
            for (int part = 0; part < 120; part++) {
                assertThat(pixelOf(guest, 127 - part)).isEqualTo(1127 - part);
                assertThat(pixelOf(guest, 3712 + part)).isEqualTo(4712 + part);
            }

            long repacks = guest.count(Counter.REPACKS);
            drawPoints(guest, 50, 3720);
            assertThat(guest.count(Counter.REPACKS)).isEqualTo(repacks);
            guest.write(mesh + 3720L * stride + 4, Integer.reverseBytes(7));
            drawPoints(guest, 51, 3720);
            assertThat(pixelOf(guest, 3720)).isEqualTo(1007);
        }
    }

    private static void drawPoints(Guest guest, int first, int second) {
        guest.recorder.indices(IndexType.UINT32, Guest.words(first, second));
        guest.recorder.drawIndexed(Primitive.POINTS, 0, 2, 0);
    }

    private static int pixelOf(Guest guest, int vertex) {
        return guest.pixel(vertex & 15, vertex >> 4 & 15);
    }

    @Test
    void aUnitLargerThanAnIndexChangesTheirOrder() {
        try (Guest guest = withMesh(Options.DEFAULTS)) {
            guest.recorder.indices(IndexType.UINT16, INDICES, ByteSwap.IN_32);
            guest.recorder.drawIndexed(Primitive.POINTS, 1, 1, 0);
            assertThat(new int[] {guest.pixel(1, 2), guest.pixel(3, 2)}).containsExactly(1101, 0);
            guest.recorder.drawIndexed(Primitive.POINTS, 0, 1, 0);
            assertThat(guest.pixel(3, 2)).isEqualTo(1103);
            assertThatThrownBy(() -> guest.recorder.uniforms(0, UNIFORMS, 6, ByteSwap.IN_32))
                    .hasMessageContaining("whole units");
        }
    }
}
