// Put before every GLSL shader. Names that begin with DB_ or db are reserved.

layout(constant_id = 1000) const int db_renderScale = 1;
layout(constant_id = 1001) const int db_scaledTextures = 0;

// DB_UNIFORMS(0) Camera { mat4 view; };
#define DB_UNIFORMS(slot) layout(std140, set = 0, binding = slot) uniform

// DB_STORAGE(0) Words { uint words[]; };    Put readonly before it for Access.READ.
#define DB_STORAGE(slot) layout(std430, set = 0, binding = 32 + slot) buffer

// DB_PUSH_CONSTANTS Draw { vec4 tint; };
#define DB_PUSH_CONSTANTS layout(std430, push_constant) uniform

// DB_TEXTURE(0, sampler2D, skin);    Also usampler2D and isampler2D.
#define DB_TEXTURE(slot, type, name) \
    const int db_slot_##name = slot; \
    layout(set = 0, binding = 64 + slot) uniform type name

// The texel at whole guest coordinates, whatever the render scale. They are clamped to the texture.
#define dbTexel(name, xy) texelFetch(name, db_hostTexel(ivec2(xy), db_slot_##name, textureSize(name, 0)), 0)

ivec2 db_hostTexel(ivec2 xy, int slot, ivec2 hostSize) {
    int scale = ((db_scaledTextures >> slot) & 1) != 0 ? db_renderScale : 1;
    return clamp(xy, ivec2(0), hostSize / scale - 1) * scale + scale / 2;
}

#ifdef DB_FRAGMENT

// The guest pixel that this fragment lies in.
#define dbPixel() (ivec2(gl_FragCoord.xy) / db_renderScale)

// DB_COLOR(0, vec4, color);    Also uvec4 and ivec4.
// dbOwnPixel(color) is what that target holds under this fragment, with every earlier primitive drawn.
#ifdef DB_OWN_PIXELS_STORAGE

// The library adds a main() that runs the shader's own inside an interlock, and then stores each colour.
#define main db_main
#define discard demote
#define DB_OWN_PIXEL(slot, input, sampler, image, name) layout(set = 0, binding = 128 + slot) coherent uniform image name
#define dbOwnPixel(name) imageLoad(db_own_##name, ivec2(gl_FragCoord.xy))
#define DB_COLOR(slot, type, name) \
    DB_OWN_PIXEL_##type(slot, db_own_##name); \
    type name; \
    void db_store_##slot() { imageStore(db_own_##name, ivec2(gl_FragCoord.xy), name); } \
    const int db_end_##name = 0

#else

#ifdef DB_OWN_PIXELS_ATTACHMENT
#define DB_OWN_PIXEL(slot, input, sampler, image, name) \
    layout(input_attachment_index = slot, set = 0, binding = 128 + slot) uniform input name
#define dbOwnPixel(name) subpassLoad(db_own_##name)
#else
#define DB_OWN_PIXEL(slot, input, sampler, image, name) layout(set = 0, binding = 128 + slot) uniform sampler name
#define dbOwnPixel(name) texelFetch(db_own_##name, ivec2(gl_FragCoord.xy), 0)
#endif
#define DB_COLOR(slot, type, name) \
    DB_OWN_PIXEL_##type(slot, db_own_##name); \
    layout(location = slot) out type name

#endif

#define DB_OWN_PIXEL_vec4(slot, name) DB_OWN_PIXEL(slot, subpassInput, sampler2D, image2D, name)
#define DB_OWN_PIXEL_uvec4(slot, name) DB_OWN_PIXEL(slot, usubpassInput, usampler2D, uimage2D, name)
#define DB_OWN_PIXEL_ivec4(slot, name) DB_OWN_PIXEL(slot, isubpassInput, isampler2D, iimage2D, name)

#endif
