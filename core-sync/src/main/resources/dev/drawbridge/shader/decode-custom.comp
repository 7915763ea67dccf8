// Decodes through the caller's function, which follows.

dbElement dbBlock;

uint dbByte(int offset) { return uint(offset) < dbJob.elementBits / 8 ? dbElementBytes(dbBlock, offset, 1) : 0; }

vec4 decode(ivec2 texel);

uint dbPart(uvec2 xy, uint first, uint count) {
    dbBlock = dbElementAt(xy / dbJob.block);
    return packUnorm4x8(decode(ivec2(xy % dbJob.block)));
}

// The caller's blocks would alias ours. In the one slot that is free they are seen, and refused.
#undef DB_STORAGE
#define DB_STORAGE(slot) layout(std430, set = 0, binding = 32 + 2) buffer
