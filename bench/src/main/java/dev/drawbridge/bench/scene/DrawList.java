package dev.drawbridge.bench.scene;

import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The meshes of a frame of small draws, and their guest addresses, said once for everyone who draws them. Each lies in a
 * cell of its own, both as a triangle of six pixels and as four corners around twelve.
 *
 * @param draws the most in a frame, and the number of meshes
 * @param textures how many there are of each {@linkplain DrawTextures kind}
 */
public record DrawList(int draws, int textures) implements Serializable {
    public static final DrawList USUAL = new DrawList(10_000, 16);

    /** Of the target, which has four bytes a pixel and is cleared to zero. */
    public static final int SIDE = 512;

    /** Two floats of position, then four normalised bytes of colour. */
    public static final int VERTEX_BYTES = 12;

    /** Four more normalised bytes of colour. */
    public static final int SECOND_VERTEX_BYTES = 4;

    static final int CELL_SIDE = 4;
    static final int CELLS_ACROSS = SIDE / CELL_SIDE;

    // Clockwise, as x and y within a cell. No edge or diagonal passes through the centre of a pixel.
    static final float[][] TRIANGLE = {{0, 0}, {3.5f, 0}, {0, 3.5f}};
    static final float[][] CORNERS = {{0, 0}, {4, 0}, {4, 3}, {0, 3}};

    private static final short[] QUAD_AS_LIST = {0, 1, 2, 0, 2, 3};

    int firstVertex(int mesh, boolean hasFourCorners) {
        return hasFourCorners ? 3 * draws + 4 * mesh : 3 * mesh;
    }

    /** Returns where the second streams begin; the first streams begin at 0. */
    public int secondStreamsAddress() {
        return 7 * draws * VERTEX_BYTES;
    }

    /** They lie in reverse order, so that no first vertex reaches both of a mesh's streams. */
    public int secondStreamAddress(int mesh) {
        return secondStreamsAddress() + (draws - 1 - mesh) * 4 * SECOND_VERTEX_BYTES;
    }

    public int indicesAddress(int mesh) {
        return secondStreamsAddress() + 4 * draws * SECOND_VERTEX_BYTES + 3 * mesh * Short.BYTES;
    }

    /** Returns where six indices make two triangles of four corners, for those who have no quads. */
    public int quadIndicesAddress() {
        return indicesAddress(draws);
    }

    public int geometryBytes() {
        return quadIndicesAddress() + QUAD_AS_LIST.length * Short.BYTES;
    }

    /** Returns guest memory from address 0 to the last index. */
    public ByteBuffer geometry() {
        ByteBuffer bytes = littleEndian(geometryBytes());
        for (int mesh = 0; mesh < draws; mesh++) {
            putVertices(bytes.position(firstVertex(mesh, false) * VERTEX_BYTES), mesh, TRIANGLE);
            putVertices(bytes.position(firstVertex(mesh, true) * VERTEX_BYTES), mesh, CORNERS);
            for (int corner = 0; corner < 4; corner++) {
                bytes.putInt(secondStreamAddress(mesh) + corner * SECOND_VERTEX_BYTES, secondColor(mesh));
            }
            for (int at = 0; at < 3; at++) {
                bytes.putShort(indicesAddress(mesh) + at * Short.BYTES, (short) index(mesh, at));
            }
        }
        bytes.position(quadIndicesAddress()).asShortBuffer().put(QUAD_AS_LIST);
        return bytes.clear();
    }

    /** Shows the target's packed texels. */
    public static Picture picture(ByteBuffer pixels) {
        return Picture.of(
                Surface.of(0, Format.RGBA8_UNORM, SIDE, SIDE),
                pixels.duplicate().order(ByteOrder.LITTLE_ENDIAN));
    }

    static int left(int mesh) {
        return mesh % CELLS_ACROSS * CELL_SIDE;
    }

    static int top(int mesh) {
        return mesh / CELLS_ACROSS % CELLS_ACROSS * CELL_SIDE;
    }

    /** Neighbouring meshes leave out different corners. */
    static int index(int mesh, int at) {
        return (mesh + at) % 4;
    }

    static int color(int mesh) {
        return Integer.reverseBytes(Colors.hue(mesh / 3000.0) << 8 | 0xFF);
    }

    static int secondColor(int mesh) {
        return (mesh + 1) * 0x03_0507;
    }

    static ByteBuffer littleEndian(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void putVertices(ByteBuffer bytes, int mesh, float[][] outline) {
        int color = color(mesh);
        for (float[] corner : outline) {
            bytes.putFloat(2 * (left(mesh) + corner[0]) / SIDE - 1)
                    .putFloat(2 * (top(mesh) + corner[1]) / SIDE - 1)
                    .putInt(color);
        }
    }
}
