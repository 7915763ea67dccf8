// Fetches vertices from guest memory; see PulledVertices.java.

readonly DB_STORAGE(0) Vertices { int vertexWords[]; };
readonly DB_STORAGE(1) Indices { int indexWords[]; };

int sizeOf(int kind) { return 1 << kind >> 1; }

// What lies at a byte, in the low bits. A part is aligned to its size, so it lies in one word.
int vertexBits(int at) { return vertexWords[at >> 2] >> 8 * (at & 3); }

float component(int at, int index, int kind, bool isSigned) {
    int word = vertexBits(at + index * sizeOf(kind));
    int size = kind == BYTES ? 8 : 16;
    return kind == FLOATS ? intBitsToFloat(word) : float(isSigned ? bitfieldExtract(word, 0, size) : bits(word, 0, size));
}

vec3 vector(int at, int kind) {
    return vec3(component(at, 0, kind, true), component(at, 1, kind, true), component(at, 2, kind, true));
}

Vertex morphTarget(int at) {
    mat2x4 weights = mat2x4(0);
#if SKINNED
    for (int bone = 0; bone < 8; bone++) {
        weights[bone >> 2][bone & 3] = component(at, min(bone, WEIGHT_COUNT - 1), WEIGHT_KIND, false);
    }
#endif
    ivec4 part = at + bytesOf(PART_OFFSETS);
    vec2 uv = vec2(component(part.x, 0, UV_KIND, false), component(part.x, 1, UV_KIND, false));
    return decode(weights, uv, vertexBits(part.y), vector(part.z, NORMAL_KIND), vector(part.w, POSITION_KIND));
}

int indexAt(int number) {
    if (INDEX_KIND == NONE) {
        return number;
    }
    int at = FIRST_INDEX_BYTE + number * sizeOf(INDEX_KIND);
    return int(bitfieldExtract(uint(indexWords[at >> 2]) >> 8 * (at & 3), 0, 8 * sizeOf(INDEX_KIND)));
}

// The draw's vertex of that number, morphed and skinned.
Vertex pull(int number) {
    int at = FIRST_VERTEX_BYTE + indexAt(number) * MORPH_TARGETS * MORPH_TARGET_BYTES;
    Vertex sum = Vertex(mat2x4(0), vec2(0), vec4(0), vec3(0), vec3(0));
    for (int target = 0; target < MORPH_TARGETS; target++) {
        Vertex next = morphTarget(at + target * MORPH_TARGET_BYTES);
        float weight = MORPH_TARGETS == 1 ? 1.0 : MORPH_WEIGHT(target);
        sum.weights = target == 0 ? next.weights : sum.weights;
        sum.uv += weight * next.uv;
        sum.color = HAS_COLOR ? sum.color + weight * next.color : next.color;
        sum.normal += weight * next.normal;
        sum.position += weight * next.position;
    }
    sum.color = clamp(sum.color, 0.0, 255.0);
    return skin(sum);
}
