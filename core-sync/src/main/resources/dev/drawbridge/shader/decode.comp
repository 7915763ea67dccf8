// Turns one level of a guest texture into packed rows of the device's texels or blocks, a word for each invocation.

readonly DB_STORAGE(0) Level { uint level[]; };
readonly DB_STORAGE(1) Palette { uint palette[]; };
readonly DB_STORAGE(2) Positions { uint positions[]; };
DB_STORAGE(3) Result { uint result[]; };

DB_PUSH_CONSTANTS Job {
    uint encoding;      // PLAIN for blocks that stay blocks
    uint words;         // of the result
    uint width;         // in units of the result
    uint height;
    uint unitBytes;
    uint pitch;
    uint tileWidth;     // in elements
    uint tileHeight;
    uint morton;
    uint channelOrder;
};

// In the order of Texture.Encoding.
const uint PLAIN = 0, BC1 = 1, BC2 = 2, BC3 = 3, INDEX4 = 4, INDEX8 = 5;

uint levelByte(uint at) { return level[at / 4] >> (at % 4 * 8) & 0xFF; }
uint levelWord(uint at) { return levelByte(at) | levelByte(at + 1) << 8 | levelByte(at + 2) << 16 | levelByte(at + 3) << 24; }
uint paletteByte(uint at) { return palette[at / 4] >> (at % 4 * 8) & 0xFF; }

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

uint rowStart(uvec2 element) { return element.y / tileHeight * pitch; }

// The last word may reach beyond the last unit.
uvec2 coordinates(uint unit) { return uvec2(unit % width, min(unit / width, height - 1)); }

uint resultByte(uint at) {
    uvec2 element = coordinates(at / unitBytes);
    uint place = placeInRow(element);
    if (encoding == PLAIN) {
        return levelByte(rowStart(element) + place * unitBytes + at % unitBytes);
    }
    uint index = encoding == INDEX8
            ? levelByte(rowStart(element) + place)
            : levelByte(rowStart(element) + place / 2) >> (place % 2 * 4) & 0xF;
    return paletteByte(index * unitBytes + at % unitBytes);
}

vec3 endColor(uint bits) { return vec3(bits >> 11, bits >> 5 & 63, bits & 31) / vec3(31, 63, 31); }

vec4 blockColor(uint at, uint texel) {
    uint first = levelWord(at) & 0xFFFF;
    uint second = levelWord(at) >> 16;
    uint code = levelWord(at + 4) >> (2 * texel) & 3;
    bool thirds = first > second || encoding != BC1;
    if (code == 3 && !thirds) {
        return vec4(0);
    }
    float weight = code < 2 ? float(code) : thirds ? float(code - 1) / 3.0 : 0.5;
    return vec4(mix(endColor(first), endColor(second), weight), 1);
}

float blendedAlpha(uint at, uint texel) {
    uint first = levelByte(at);
    uint second = levelByte(at + 1);
    uint code = levelWord(at + 2 + texel / 8 * 3) >> (texel % 8 * 3) & 7;
    if (first <= second && code >= 6) {
        return float(code - 6);
    }
    float weight = code < 2 ? float(code) : float(code - 1) / (first > second ? 7.0 : 5.0);
    return mix(float(first), float(second), weight) / 255.0;
}

uint blockTexel(uvec2 xy) {
    uint texel = xy.y % 4 * 4 + xy.x % 4;
    uint at = rowStart(xy / 4) + placeInRow(xy / 4) * (encoding == BC1 ? 8 : 16);
    if (encoding == BC1) {
        return packUnorm4x8(blockColor(at, texel));
    }
    float alpha = encoding == BC2 ? float(levelByte(at + texel / 2) >> (texel % 2 * 4) & 0xF) / 15.0 : blendedAlpha(at, texel);
    return packUnorm4x8(vec4(blockColor(at + 8, texel).rgb, alpha));
}

void main() {
    for (uint word = gl_GlobalInvocationID.x; word < words; word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        if (encoding >= BC1 && encoding <= BC3) {
            result[word] = blockTexel(coordinates(word));
        } else {
            uint at = word * 4;
            uint bytes = resultByte(at) | resultByte(at + 1) << 8 | resultByte(at + 2) << 16 | resultByte(at + 3) << 24;
            result[word] = toDeviceOrder(bytes, channelOrder);
        }
    }
}
