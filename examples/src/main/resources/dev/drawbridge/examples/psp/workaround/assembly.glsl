// Works out which of the GE's vertices a corner of a plain list stands for; see PulledVertices.java.

// Two triangles, as columns and rows of a quad.
ivec2 cornerOfQuad(int corner) { return ivec2(0x2C, 0x32) >> corner & 1; }

// The host takes flat colour from a primitive's first corner, so the GE's last goes first.
int turnedCorner() {
    int first = gl_VertexIndex / CORNERS * CORNERS;
    return FLAT == 1 ? first + (gl_VertexIndex + CORNERS - 1) % CORNERS : gl_VertexIndex;
}

#if SPRITES

void main() {
    Corner first = transform(pull(gl_VertexIndex / 6 * 2));
    Corner second = transform(pull(gl_VertexIndex / 6 * 2 + 1));
    Place from = place(first.clip), to = place(second.clip);
    bool isVisible = min(from.near, to.near) >= 0.0 && min(from.fate, to.fate) > DROPPED && max(from.fate, to.fate) > 0.0;
    vec3 start = isVisible ? from.pixel.xyz / from.pixel.w : vec3(0);
    vec3 end = isVisible ? to.pixel.xyz / to.pixel.w : vec3(0);

    // If just one of x and y decreases, the texture is turned a quarter.
    bvec2 side = bvec2(cornerOfQuad(gl_VertexIndex % 6));
    bool isTurned = (end.x < start.x) != (end.y < start.y);
    second.uv = vec3(mix(first.uv.xy / first.uv.z, second.uv.xy / second.uv.z, isTurned ? side.yx : side), 1);
    emit(second, Place(vec4(mix(start.xy, end.xy, side), end.z, 1), 1.0, KEPT));
}

#elif PATCH

void main() {
    int corner = turnedCorner();
    int cell = corner / 6, columns = SEGMENTS.x * DIVISIONS.x;
    emit(transform(patchVertex(ivec2(cell % columns, cell / columns) + cornerOfQuad(corner % 6))));
}

#else

const int LINE_STRIP = 2, TRIANGLE_STRIP = 4, TRIANGLE_FAN = 5;

int vertexAt(int primitive, int corner) {
    switch (SHAPE) {
        case LINE_STRIP: return primitive + corner;
        case TRIANGLE_STRIP: return primitive + (corner == 2 ? 2 : corner ^ primitive & 1);
        case TRIANGLE_FAN: return corner == 0 ? 0 : primitive + corner;
        default: return primitive * CORNERS + corner;
    }
}

void main() {
    int corner = turnedCorner();
    emit(transform(pull(vertexAt(corner / CORNERS, corner % CORNERS))));
}

#endif
