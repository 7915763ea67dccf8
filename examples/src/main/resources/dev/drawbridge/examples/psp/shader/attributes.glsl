// Vertices that the library has fetched, as VertexLayouts.java describes them.

#if SKINNED
#define WEIGHTS(at, name) layout(location = at) in vec4 name
#else
#define WEIGHTS(at, name) const vec4 name = vec4(0)
#endif

// Declares a function of that name, which returns the transformed vertex whose attributes start at a location.
#define FETCHED(at, name) \
    WEIGHTS(at, name##Weights); \
    layout(location = at + 1) in vec2 name##Uv; \
    layout(location = at + 2) in vec4 name##Color; \
    layout(location = at + 3) in vec3 name##Normal; \
    layout(location = at + 4) in vec3 name##Position; \
    WEIGHTS(at + 5, name##LaterWeights); \
    Corner name() { \
        mat2x4 weights = mat2x4(name##Weights, name##LaterWeights); \
        return transform(skin(decode(weights, name##Uv, word(name##Color), name##Normal, name##Position))); \
    }

int word(vec4 bytes) {
    ivec4 shifted = ivec4(bytes) << ivec4(0, 8, 16, 24);
    return shifted.r | shifted.g | shifted.b | shifted.a;
}

FETCHED(0, fetched)

#if SPRITES
FETCHED(6, firstFetched)

void main() { emitSprite(firstFetched(), fetched(), dbCorner()); }
#else
void main() { emit(fetched()); }
#endif
