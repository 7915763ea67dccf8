// Turns a rectangle of one level of a guest texture into packed rows of the device's texels or blocks, a word for each invocation.

readonly DB_STORAGE(0) Level { uint level[]; };
readonly DB_STORAGE(1) Palette { uint palette[]; };
readonly DB_STORAGE(2) Positions { uint positions[]; };
DB_STORAGE(3) Result { uint result[]; };

// Places and sizes are in units of the result: texels, or blocks that stay blocks.
DB_PUSH_CONSTANTS Job {
    uint encoding;      // PLAIN for blocks that stay blocks
    uint words;         // of the result
    uvec2 size;         // of the rectangle
    uvec2 origin;
    uvec2 imageSize;    // of the level in the image
    uvec2 levelSize;    // as the guest describes it
    uvec2 dataSize;
    uint tileWidth;     // in elements
    uint tileHeight;
    uvec2 byteOrder;    // four bits for each byte of an element, to flip in its position
    uint unitBytes;
    uint elementBits;
    uint pitch;
    uint levelStart;    // where the level's first byte would lie in its buffer, modulo 2^32
    uint morton;
    uint channelOrder;
    uint indexShift;
    uint indexMask;
    uint firstEntry;
    uint unused;
};

// In the order of Texture.Encoding.
const uint PLAIN = 0, BC1 = 1, BC2 = 2, BC3 = 3, INDEX4 = 4;

// Returns up to four bytes of the element that starts at an offset, in their usual order.
uint elementBytes(uint element, uint first, uint count) {
    uint bytes = 0;
    for (uint i = 0; i < count; i++) {
        uint usual = first + i;
        uint at = element + (usual ^ (usual < 8 ? byteOrder.x : byteOrder.y) >> (usual % 8 * 4) & 0xF);
        bytes |= (level[at / 4] >> (at % 4 * 8) & 0xFF) << (8 * i);
    }
    return bytes;
}

// Moves each of 16 bits to twice its place.
uint spread(uint bits) {
    bits = (bits | bits << 8) & 0x00FF00FFu;
    bits = (bits | bits << 4) & 0x0F0F0F0Fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

// How many elements of its row of tiles lie before this one.
uint placeInRow(uvec2 element) {
    if (morton != 0) {
        uint side = min(tileWidth, tileHeight);
        return spread(element.x % side) | spread(element.y % side) << 1 | (element.x | element.y) / side * side * side;
    }
    uint inTile = element.y % tileHeight * tileWidth + element.x % tileWidth;
    return element.x / tileWidth * tileWidth * tileHeight + (positions[inTile / 2] >> (inTile % 2 * 16) & 0xFFFF);
}

uint elementStart(uvec2 element, uint place) {
    return levelStart + element.y / tileHeight * pitch + (elementBits < 8 ? place / 2 : place * (elementBits / 8));
}

// Returns some bytes of a plain or indexed unit, which lie in one word of it.
uint unitPart(uvec2 element, uint first, uint count) {
    uint place = placeInRow(element);
    uint start = elementStart(element, place);
    if (encoding == PLAIN) {
        return elementBytes(start, first, count);
    }
    uint index = encoding == INDEX4 ? elementBytes(start, 0, 1) >> (place % 2 * 4) & 0xF : elementBytes(start, 0, elementBits / 8);
    uint at = (firstEntry + (index >> indexShift & indexMask)) * unitBytes + first;
    return palette[at / 4] >> (at % 4 * 8) & ~0u >> (32 - 8 * count);
}

vec3 endColor(uint bits) { return vec3(bits >> 11, bits >> 5 & 63, bits & 31) / vec3(31, 63, 31); }

vec4 blockColor(uint block, uint texel) {
    uint at = encoding == BC1 ? 0 : 8;
    uint first = elementBytes(block, at, 2);
    uint second = elementBytes(block, at + 2, 2);
    uint code = elementBytes(block, at + 4 + texel / 4, 1) >> (texel % 4 * 2) & 3;
    bool thirds = first > second || encoding != BC1;
    if (code == 3 && !thirds) {
        return vec4(0);
    }
    float weight = code < 2 ? float(code) : thirds ? float(code - 1) / 3.0 : 0.5;
    return vec4(mix(endColor(first), endColor(second), weight), 1);
}

float blendedAlpha(uint block, uint texel) {
    uint first = elementBytes(block, 0, 1);
    uint second = elementBytes(block, 1, 1);
    uint code = elementBytes(block, 2 + texel / 8 * 3, 3) >> (texel % 8 * 3) & 7;
    if (first <= second && code >= 6) {
        return float(code - 6);
    }
    float weight = code < 2 ? float(code) : float(code - 1) / (first > second ? 7.0 : 5.0);
    return mix(float(first), float(second), weight) / 255.0;
}

uint blockTexel(uvec2 xy) {
    uint texel = xy.y % 4 * 4 + xy.x % 4;
    uint block = elementStart(xy / 4, placeInRow(xy / 4));
    vec4 color = blockColor(block, texel);
    if (encoding == BC2) {
        color.a = float(elementBytes(block, texel / 2, 1) >> (texel % 2 * 4) & 0xF) / 15.0;
    } else if (encoding == BC3) {
        color.a = blendedAlpha(block, texel);
    }
    return packUnorm4x8(color);
}

// The last word may reach beyond the last unit.
uint resultPart(uint at, uint count) {
    uint unit = at / unitBytes;
    uvec2 xy = origin + uvec2(unit % size.x, min(unit / size.x, size.y - 1));
    if (levelSize != imageSize) {
        xy = (2 * xy + 1) * levelSize / (2 * imageSize);
    }
    if (any(greaterThanEqual(xy, dataSize))) {
        return 0;
    }
    return encoding >= BC1 && encoding <= BC3 ? blockTexel(xy) : unitPart(xy, at % unitBytes, count);
}

void main() {
    uint count = min(unitBytes, 4);
    for (uint word = gl_GlobalInvocationID.x; word < words; word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        uint bytes = 0;
        for (uint at = 0; at < 4; at += count) {
            bytes |= resultPart(word * 4 + at, count) << (8 * at);
        }
        result[word] = toDeviceOrder(bytes, channelOrder);
    }
}
