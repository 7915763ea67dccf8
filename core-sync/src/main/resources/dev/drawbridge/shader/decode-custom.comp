// Decodes through the caller's function, which follows.

dbElement dbBlock;

uint dbByte(int offset) { return uint(offset) < dbJob.elementBits / 8 ? dbElementBytes(dbBlock, offset, 1) : 0; }

vec4 decode(ivec2 texel);

uint dbPart(uvec2 xy, uint first, uint count) {
    dbBlock = dbElementAt(xy / dbJob.block);
    return packUnorm4x8(decode(ivec2(xy % dbJob.block)));
}
