// Writes the device's arguments for a dispatch: the guest's, or no groups if those are more than was promised.

readonly DB_STORAGE(0) Guest { uint guest[]; };
DB_STORAGE(1) Arguments { uint arguments[]; };

DB_PUSH_CONSTANTS Job { uvec4 most; };

void main() {
    if (gl_GlobalInvocationID.x < 3) {
        bool runs = all(lessThanEqual(uvec3(guest[0], guest[1], guest[2]), most.xyz));
        arguments[gl_GlobalInvocationID.x] = runs ? guest[gl_GlobalInvocationID.x] : 0;
    }
}
