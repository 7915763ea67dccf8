// The colour stage of StencilDraws. A load keeps the fragments whose stencil has the bit of a value; a store sets the value.
// A load declares no output, since the validation layer takes any as written, whatever the write mask.

#ifndef NOTHING
DB_PUSH_CONSTANTS Job { uint value; uint bits; };
#define MAX_VALUE float((1 << bits) - 1)
#endif

#if defined(LOAD_ALPHA)
DB_OWN_PIXEL_vec4(0, db_own_color);
#elif defined(LOAD_PACKED)
DB_OWN_PIXEL_uvec4(0, db_own_color);
#elif defined(STORE_ALPHA)
DB_COLOR(0, vec4, color);
#elif defined(STORE_PACKED)
DB_COLOR(0, uvec4, color);
#endif

void main() {
#if defined(LOAD_ALPHA)
    if ((uint(dbOwnPixel(color).a * MAX_VALUE + 0.5) & value) == 0) discard;
#elif defined(LOAD_PACKED)
    if ((dbOwnPixel(color).r >> 16 - bits & value) == 0) discard;
#elif defined(STORE_ALPHA)
    color = vec4(float(value) / MAX_VALUE);
#elif defined(STORE_PACKED)
    color = uvec4(dbOwnPixel(color).r & 0xFFFFu >> bits | value << 16 - bits);
#endif
}
