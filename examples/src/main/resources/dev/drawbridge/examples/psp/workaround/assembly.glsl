// Works out which of the GE's vertices a vertex of the host stands for; see PulledVertices.java.

// Two triangles, as columns and rows of a quad.
ivec2 cornerOfQuad() { return ivec2(0x2C, 0x32) >> gl_VertexIndex % 6 & 1; }

void main() {
    int quad = gl_VertexIndex / 6;
#if SPRITES
    emitSprite(transform(pull(2 * quad)), transform(pull(2 * quad + 1)), bvec2(cornerOfQuad()));
#elif PATCH
    int columns = SEGMENTS.x * DIVISIONS.x;
    emit(transform(patchVertex(ivec2(quad % columns, quad / columns) + cornerOfQuad())));
#else
    emit(transform(pull(gl_VertexIndex)));
#endif
}
