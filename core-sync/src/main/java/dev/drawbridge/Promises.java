package dev.drawbridge;

/**
 * What the emulator knows about the next draw and the library cannot see. A true promise never changes the result. A
 * false one may give that draw wrong pixels, but it writes nothing outside its targets and bindings.
 *
 * <p>Not for implementing. A wrapper keeps compiling, since new methods are defaults, but it must forward those itself.
 */
public interface Promises {

    /** The draw covers no pixel outside this rectangle. */
    Promises bounds(int x, int y, int width, int height);

    /**
     * Each primitive stays inside its rectangle, in every instance: x, y, width and height for each, in order. A quad or
     * rectangle is one primitive, and must not cover a pixel twice. Where the GPU cannot order own-pixel reads, only primitives whose rectangles overlap are then kept apart.
     */
    Promises primitiveBounds(int[] rectangles, int primitiveCount);

    /** No pixel is covered twice by the draw. */
    Promises noOverlap();

    /**
     * The surface or flat texture in this slot is read only inside this rectangle of level 0; a further call adds another.
     * Filtering is added, and an empty rectangle counts as one texel. Nothing else of the texels need be mapped.
     */
    Promises readsWithin(int textureSlot, int x, int y, int width, int height);

    /** Indices, with the base vertex added, name only these vertices. It saves a stall when the GPU wrote them. */
    Promises vertexRange(int firstVertex, int vertexCount);

    /** An indirect draw uses only these indices. Other draws ignore it. */
    default Promises indexRange(int firstIndex, int indexCount) {
        throw new UnsupportedOperationException("this wrapper of promises does not forward indexRange");
    }

    /** An indirect draw has only these instances; without this promise, only instance 0. Other draws ignore it. */
    default Promises instanceRange(int firstInstance, int instanceCount) {
        throw new UnsupportedOperationException("this wrapper of promises does not forward instanceRange");
    }
}
