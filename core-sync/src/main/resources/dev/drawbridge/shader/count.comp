// Adds the device's counters of samples to their queries. A query's first counter does all the adding for it.

readonly DB_STORAGE(0) Counters { uvec2 counters[]; };
readonly DB_STORAGE(1) Owners { int owners[]; };  // twice the query, plus 1 if it has a value already; or negative
DB_STORAGE(2) Queries { uvec2 queries[]; };

DB_PUSH_CONSTANTS Job {
    uint count;
    uint samplesPerPixel;
};

uvec2 sum(uvec2 a, uvec2 b) {
    uint carry;
    uint low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

// A long division, rounded up so that what is barely visible does not count as hidden.
uvec2 pixels(uvec2 samples) {
    uvec2 raised = sum(samples, uvec2(samplesPerPixel - 1, 0));
    uint middle = raised.y % samplesPerPixel << 16 | raised.x >> 16;
    uint low = middle % samplesPerPixel << 16 | raised.x & 0xFFFF;
    return uvec2(middle / samplesPerPixel << 16 | low / samplesPerPixel, raised.y / samplesPerPixel);
}

void main() {
    uint own = gl_GlobalInvocationID.x;
    if (own >= count || owners[own] < 0) {
        return;
    }
    int owner = owners[own];
    uvec2 samples = uvec2(0);
    for (uint counter = 0; counter < count; counter++) {
        if (owners[counter] == owner) {
            if (counter < own) {
                return;
            }
            samples = sum(samples, counters[counter]);
        }
    }
    queries[owner / 2] = sum(owner % 2 == 1 ? queries[owner / 2] : uvec2(0), pixels(samples));
}
