// Moves bytes between guest rows and an image's planes, bit for bit. Each invocation makes one word of the result.

readonly DB_STORAGE(0) First { uint first[]; };
readonly DB_STORAGE(1) Second { uint second[]; };
DB_STORAGE(2) Result { uint result[]; };

DB_PUSH_CONSTANTS Job {
    uint kind;
    uint words;       // of the result
    uint width;       // in guest pixels
    uint height;
    uint scale;
    uint texelBytes;
    uint depthShift;  // where depth starts in a guest word: 0 or 8
    uint floatDepth;  // whether the depth plane holds floats
    uint channelOrder;
};

// In the order of Converter.Job.
const uint EXPAND_TEXELS = 0, EXPAND_DEPTH = 1, EXPAND_STENCIL = 2, PACK_TEXELS = 3, PACK_DEPTH_STENCIL = 4, MERGE = 5;
const uint WIDEN_DEPTH = 6, NARROW_DEPTH = 7;

uint firstByte(uint at) { return (first[at / 4] >> (at % 4 * 8)) & 0xFF; }
uint secondByte(uint at) { return (second[at / 4] >> (at % 4 * 8)) & 0xFF; }
uint stencilShift() { return depthShift == 0 ? 24 : 0; }

// Depth and stencil in 8 bytes have a word each.
bool inTwoWords() { return texelBytes == 8; }

// The last word may reach beyond the last texel, so both mappings stop there.
uint guestTexel(uint host) {
    uint row = min(host / (width * scale) / scale, height - 1);
    return row * width + host % (width * scale) / scale;
}

uint hostTexel(uint guest) {
    uint row = min(guest / width, height - 1);
    return (row * scale + scale / 2) * width * scale + guest % width * scale + scale / 2;
}

uint depthAt(uint host) { return floatDepth != 0 ? db_valueOf(uintBitsToFloat(first[host])) : first[host] & 0xFFFFFF; }

// See WideDepth.java.
uint widened(uint guest) {
    uint narrow = first[guest / 2] >> (guest % 2 * 16) & 0xFFFF;
    return narrow << 8 | narrow >> 8;
}

uint narrowed(uint guest) {
    uint wide = depthAt(hostTexel(guest));
    return wide - (wide >> 16) + 128 >> 8;
}

uint resultByte(uint at) {
    switch (kind) {
        case EXPAND_TEXELS: return firstByte(guestTexel(at / texelBytes) * texelBytes + at % texelBytes);
        case EXPAND_STENCIL: return (inTwoWords() ? first[2 * guestTexel(at) + 1] : first[guestTexel(at)] >> stencilShift()) & 0xFF;
        case PACK_TEXELS: return firstByte(hostTexel(at / texelBytes) * texelBytes + at % texelBytes);
        default: // MERGE takes the bytes of the first that differ from the second.
            return firstByte(at) != secondByte(at) ? firstByte(at) : (result[at / 4] >> (at % 4 * 8)) & 0xFF;
    }
}

void main() {
    for (uint word = gl_GlobalInvocationID.x; word < words; word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        if (kind == EXPAND_DEPTH && inTwoWords()) {
            result[word] = first[2 * guestTexel(word)];
        } else if (kind == PACK_DEPTH_STENCIL && inTwoWords()) {
            result[word] = word % 2 == 0 ? first[hostTexel(word / 2)] : secondByte(hostTexel(word / 2));
        } else if (kind == EXPAND_DEPTH || kind == WIDEN_DEPTH) {
            uint depth = kind == WIDEN_DEPTH ? widened(guestTexel(word)) : (first[guestTexel(word)] >> depthShift) & 0xFFFFFF;
            result[word] = floatDepth != 0 ? floatBitsToUint(db_depthOf(depth)) : depth;
        } else if (kind == PACK_DEPTH_STENCIL) {
            uint texel = hostTexel(word);
            result[word] = depthAt(texel) << depthShift | secondByte(texel) << stencilShift();
        } else if (kind == NARROW_DEPTH) {
            result[word] = narrowed(2 * word) | narrowed(2 * word + 1) << 16;
        } else {
            uint at = word * 4;
            uint bytes = resultByte(at) | resultByte(at + 1) << 8 | resultByte(at + 2) << 16 | resultByte(at + 3) << 24;
            result[word] = kind == EXPAND_TEXELS ? toDeviceOrder(bytes, channelOrder) : toGuestOrder(bytes, channelOrder);
        }
    }
}
