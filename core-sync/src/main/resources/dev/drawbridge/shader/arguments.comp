// A work group writes the device's arguments for one draw. They draw nothing unless the guest's keep within what was promised, and the
// condition holds.

readonly DB_STORAGE(0) Guest { uint guest[]; };
readonly DB_STORAGE(1) Query { uvec2 pixels; };
readonly DB_STORAGE(2) Indices { uint indices[]; };
DB_STORAGE(3) Arguments { uint arguments[]; };

const uint INDIRECT = 1, IF_ANY = 2, IF_NONE = 4, RESTARTS = 8;

DB_PUSH_CONSTANTS Job {
    uint flags;
    uint strideWords;
    // Each range is a first and a count. That of elements is of indices, if there are any, and else of vertices.
    uvec2 elements;
    uvec2 instances;
    uvec2 vertices;
    // What the first of the elements is to the device, and among the indices here.
    uint placedFirst;
    uint firstHere;
    uint placedBase;
    uint indexBytes;
    uint maxVertices;
};

shared uint strays;

bool holds(uvec2 range, uint first, uint count) {
    return first >= range.x && count <= range.y && first - range.x <= range.y - count;
}

bool isStray(uint position, uint base) {
    uint index = indexBytes == 4 ? indices[position] : indices[position / 2] >> 16 * (position & 1) & 0xFFFF;
    bool restarts = (flags & RESTARTS) != 0 && index == (indexBytes == 4 ? ~0u : 0xFFFF);
    return !restarts && (int(index) < 0 || index + base - vertices.x >= vertices.y);
}

void main() {
    bool indirect = (flags & INDIRECT) != 0, indexed = indexBytes != 0;
    uint at = gl_WorkGroupID.x * strideWords;
    uint count = indirect ? guest[at] : elements.y;
    uint instanceCount = indirect ? guest[at + 1] : instances.y;
    uint first = indirect ? guest[at + 2] : elements.x;
    uint base = indirect && indexed ? guest[at + 3] : 0;
    uint firstInstance = indirect ? guest[at + (indexed ? 4 : 3)] : instances.x;

    bool runs = holds(elements, first, count) && holds(instances, firstInstance, instanceCount)
        && instanceCount != 0 && count <= maxVertices / instanceCount;
    if ((flags & (IF_ANY | IF_NONE)) != 0) {
        runs = runs && (pixels != uvec2(0)) == ((flags & IF_ANY) != 0);
    }
    if (gl_LocalInvocationIndex == 0) {
        strays = 0;
    }
    barrier();
    bool found = false;
    for (uint i = gl_LocalInvocationIndex; runs && indirect && indexed && i < count; i += gl_WorkGroupSize.x) {
        found = found || isStray(first - elements.x + firstHere + i, base);
    }
    if (found) {
        atomicOr(strays, 1);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0) {
        runs = runs && strays == 0;
        at = gl_WorkGroupID.x * 5;
        arguments[at] = runs ? count : 0;
        arguments[at + 1] = runs ? instanceCount : 0;
        arguments[at + 2] = runs ? first - elements.x + placedFirst : 0;
        arguments[at + 3] = !runs ? 0 : indexed ? base + placedBase : firstInstance;
        arguments[at + 4] = runs ? firstInstance : 0;
    }
}
