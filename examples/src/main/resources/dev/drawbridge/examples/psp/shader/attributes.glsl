// A vertex that the library has fetched, as VertexLayouts.java describes it.

layout(location = 1) in vec2 storedUv;
layout(location = 2) in vec4 colorBytes;
layout(location = 3) in vec3 storedNormal;
layout(location = 4) in vec3 storedPosition;

#if SKINNED
layout(location = 0) in vec4 firstWeights;
layout(location = 5) in vec4 laterWeights;
#else
const vec4 firstWeights = vec4(0), laterWeights = vec4(0);
#endif

Vertex attributes() {
    ivec4 color = ivec4(colorBytes) << ivec4(0, 8, 16, 24);
    return decode(
        mat2x4(firstWeights, laterWeights), storedUv, color.r | color.g | color.b | color.a, storedNormal, storedPosition);
}
