// A vertex in model space, and the fields of its type.

struct Vertex {
    mat2x4 weights;
    vec2 uv;
    vec4 color;
    vec3 normal;
    vec3 position;
};

const int NONE = 0, BYTES = 1, SHORTS = 2, FLOATS = 3;

#define UV_KIND bits(VERTEX_TYPE, 0, 2)
#define COLOR_FORMAT bits(VERTEX_TYPE, 2, 2)
#define HAS_COLOR (bits(VERTEX_TYPE, 4, 1) != 0)
#define NORMAL_KIND bits(VERTEX_TYPE, 5, 2)
#define POSITION_KIND bits(VERTEX_TYPE, 7, 2)
#define WEIGHT_KIND bits(VERTEX_TYPE, 9, 2)
#define INDEX_KIND bits(VERTEX_TYPE, 11, 2)
#define WEIGHT_COUNT (bits(VERTEX_TYPE, 14, 3) + 1)
#define MORPH_TARGETS (bits(VERTEX_TYPE, 18, 3) + 1)

float unitOf(int kind) {
    return kind == NONE ? 0.0 : THROUGH == 1 || kind == FLOATS ? 1.0 : kind == BYTES ? 1.0 / 128.0 : 1.0 / 32768.0;
}

vec3 finite(vec3 v) {
    ivec3 raw = floatBitsToInt(v);
    return vec3(finite(raw.x), finite(raw.y), finite(raw.z));
}

// Takes the numbers as they are stored.
Vertex decode(mat2x4 weights, vec2 uv, int color, vec3 normal, vec3 position) {
    if (THROUGH == 1 && POSITION_KIND != FLOATS && position.z < 0.0) {
        position.z += POSITION_KIND == BYTES ? 256.0 : 65536.0;
    }
    return Vertex(
        weights * unitOf(WEIGHT_KIND),
        finite(vec3(uv, 0)).xy * unitOf(UV_KIND),
        HAS_COLOR ? unpackColor(color, COLOR_FORMAT) : ivec4(MATERIAL_AMBIENT, MATERIAL_ALPHA),
        finite(normal) * unitOf(NORMAL_KIND),
        finite(position) * unitOf(POSITION_KIND));
}

#if SKINNED
DB_UNIFORMS(1) Bones { vec4 bones[24]; };
#endif

Vertex skin(Vertex vertex) {
#if SKINNED
    mat4x3 sum = mat4x3(0);
    for (int bone = 0; bone < 8; bone++) {
        if (bone < WEIGHT_COUNT) {
            sum += vertex.weights[bone >> 2][bone & 3] * mat4x3(bones[3 * bone], bones[3 * bone + 1], bones[3 * bone + 2]);
        }
    }
    vertex.position = sum * vec4(vertex.position, 1);
    vertex.normal = sum * vec4(vertex.normal, 0);
#endif
    return vertex;
}

vec3 unit(vec3 v) { return dot(v, v) > 0.0 ? normalize(v) : vec3(0, 0, 1); }
