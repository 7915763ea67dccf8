// From model space to clip space.

struct Corner {
    vec4 clip;      // in through mode: pixels, depth and 1
    vec3 uv;        // to be divided by its third part
    vec4 color;
    vec3 highlight;
    float fog;      // 1 for none
};

#if THROUGH

Corner transform(Vertex vertex) {
    return Corner(vec4(vertex.position, 1), vec3(vertex.uv / levelSize(0), 1), vertex.color, vec3(0), 1.0);
}

#else

DB_UNIFORMS(0) Camera {
    vec4 view[3];
    mat4 projection;
    vec4 uvMatrix[3];
};

#define MATRIX(vectors) mat4x3(vectors[0], vectors[1], vectors[2])

const int UV_FROM_MATRIX = 1, UV_FROM_LIGHTS = 2;
const int FROM_POSITION = 0, FROM_UV = 1, FROM_UNIT_NORMAL = 2;

vec3 uvMatrixSource(Vertex vertex) {
    switch (UV_MATRIX_SOURCE) {
        case FROM_POSITION: return vertex.position;
        case FROM_UV: return vec3(vertex.uv, 0);
        case FROM_UNIT_NORMAL: return unit(vertex.normal);
        default: return vertex.normal;
    }
}

Corner transform(Vertex vertex) {
    vertex.normal *= NEGATES_NORMALS ? -1.0 : 1.0;
    vec3 inWorld = MATRIX(world) * vec4(vertex.position, 1);
    vec3 inView = MATRIX(view) * vec4(inWorld, 1);

    Corner corner;
    corner.clip = projection * vec4(inView, 1);
    corner.color = vertex.color;
    corner.highlight = vec3(0);
    corner.fog = clamp((inView.z + FOG_END) * FOG_SLOPE, 0.0, 1.0);
    corner.uv = UV_MODE == UV_FROM_MATRIX
        ? MATRIX(uvMatrix) * vec4(uvMatrixSource(vertex), 1)
        : vec3(vertex.uv * UV_SCALE + UV_OFFSET, 1);
#if USES_LIGHTS
    vec3 normal = unit(MATRIX(world) * vec4(vertex.normal, 0));
    if (UV_MODE == UV_FROM_LIGHTS) {
        corner.uv = vec3(uvFromLight(LIGHT_FOR_U, normal), uvFromLight(LIGHT_FOR_V, normal), 1);
    }
    if (isOn(LIGHTING)) {
        shine(inWorld, normal, corner.color, corner.highlight);
    }
#endif
    return corner;
}

#endif
