// Adds the device's counters of samples to what their queries already have.

readonly DB_STORAGE(0) Counters { uvec2 counters[]; };
// Four words for each query: its place among the totals, its place among the sums or -1, and where its list of counters starts
// and ends. The lists follow.
readonly DB_STORAGE(1) Jobs { int jobs[]; };
readonly DB_STORAGE(2) Sums { uvec2 sums[]; };
DB_STORAGE(3) Totals { uvec2 totals[]; };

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
    uint job = 4 * gl_GlobalInvocationID.x;
    if (job >= 4 * count) {
        return;
    }
    uvec2 samples = uvec2(0);
    for (int at = jobs[job + 2]; at < jobs[job + 3]; at++) {
        samples = sum(samples, counters[jobs[at]]);
    }
    totals[jobs[job]] = sum(jobs[job + 1] < 0 ? uvec2(0) : sums[jobs[job + 1]], pixels(samples));
}
