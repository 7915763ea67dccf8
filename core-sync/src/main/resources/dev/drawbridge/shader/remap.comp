// Applies a ByteMap. Each invocation makes one word of the result.

readonly DB_STORAGE(0) Guest { uint guest[]; };
readonly DB_STORAGE(1) Map { int sources[]; };
DB_STORAGE(2) Result { uint result[]; };

DB_PUSH_CONSTANTS Job {
    uint words;
    uint elementBytes;
    uint guestStride;
    uint guestBytes;
};

uint resultByte(uint at) {
    int source = sources[at % elementBytes];
    uint from = at / elementBytes * guestStride + source;
    return source < 0 ? ~source : from < guestBytes ? guest[from / 4] >> (from % 4 * 8) & 0xFF : 0;
}

void main() {
    for (uint word = gl_GlobalInvocationID.x; word < words; word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        uint at = word * 4;
        result[word] = resultByte(at) | resultByte(at + 1) << 8 | resultByte(at + 2) << 16 | resultByte(at + 3) << 24;
    }
}
