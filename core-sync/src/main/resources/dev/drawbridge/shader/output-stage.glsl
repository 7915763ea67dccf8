// What a fragment shader that reads its own pixel does in the attachments' place; see OutputStage.java.
// A texel is held as codes: for each channel the bits that its target stores, or those of a rounded 32-bit float.

const int DB_UNORM = 0, DB_SNORM = 1, DB_UINT = 2, DB_SINT = 3, DB_FLOAT = 4, DB_SRGB = 5;

struct DbTarget {
    int slot;
    int kind;
    uvec4 top;      // All the bits of each code; 0 for a channel that is absent.
    vec4 unit;      // What a normalised code of 1 stands for.
    ivec4 fraction; // The bits of a float's fraction.
    uvec4 written;  // The bits that a colour replaces.
    uint logicOp;
    ivec4 start;    // Where each code lies among the texel's words in the ledger.
    int firstLayer;
    int layers;     // 0 for a target that the ledger does not hold.
};

// A comparison has a bit for each outcome that passes: less, equal and greater.
struct DbStencil { int compare, onFail, onDepthFail, onPass; uint compareMask, writeMask; };

ivec2 db_here;
uvec4 db_texels[9];
bool db_isInLedger = false;
bool db_passes = true;

uvec4 db_signBit(DbTarget target) { return target.top - (target.top >> 1); }
ivec4 db_signed(DbTarget target, uvec4 codes) { return ivec4((codes ^ db_signBit(target)) - db_signBit(target)); }
bvec4 db_has(DbTarget target) { return notEqual(target.top, uvec4(0)); }

vec4 db_clamp(DbTarget target, vec4 value) {
    return target.kind == DB_FLOAT ? value : clamp(mix(value, vec4(0), isnan(value)), target.kind == DB_SNORM ? -1.0 : 0.0, 1.0);
}

// Returns the bits of the nearest float with 5 bits of exponent. Only the one with 10 bits of fraction has a sign, and zero has none.
uvec4 db_smallFloat(vec4 value, ivec4 fraction) {
    vec4 inRange = fraction.r == 10 ? value : mix(value, vec4(0), lessThan(value, vec4(0)));
    vec4 greatest = vec4(65536 - (ivec4(32768) >> fraction));
    vec4 finite = clamp(inRange, -greatest, greatest);
    ivec4 lastPlace = max(floatBitsToInt(finite) >> 23 & 0xFF, 127 - 14) - fraction;
    precise vec4 rounded = roundEven(finite * intBitsToFloat(254 - lastPlace << 23)) * intBitsToFloat(lastPlace << 23);
    uvec4 bits = floatBitsToUint(mix(rounded, inRange, equal(floatBitsToInt(inRange) >> 23 & 0xFF, ivec4(0xFF))));
    return mix(bits, uvec4(0), equal(bits << 1, uvec4(0)));
}

vec4 db_toSrgb(vec4 linear) {
    vec3 c = linear.rgb;
    return vec4(mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))), linear.a);
}

vec4 db_fromSrgb(vec4 stored) {
    vec3 c = stored.rgb;
    return vec4(mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))), stored.a);
}

uvec4 db_encode(DbTarget target, uvec4 value) { return min(value, target.top); }

uvec4 db_encode(DbTarget target, ivec4 value) {
    ivec4 greatest = ivec4(target.top >> 1);
    return uvec4(clamp(value, ~greatest, greatest)) & target.top;
}

uvec4 db_encode(DbTarget target, vec4 value) {
    if (target.kind == DB_FLOAT) {
        return (target.fraction.r == 23 ? floatBitsToUint(value) : db_smallFloat(value, target.fraction)) & target.top;
    }
    vec4 stored = target.kind == DB_SRGB ? db_toSrgb(db_clamp(target, value)) : db_clamp(target, value);
    precise vec4 steps = stored * vec4(target.kind == DB_SNORM ? target.top >> 1 : target.top) + 0.5;
    return uvec4(ivec4(floor(steps))) & target.top;
}

void db_decode(DbTarget target, uvec4 codes, out uvec4 value) { value = mix(uvec4(0, 0, 0, 1), codes, db_has(target)); }

void db_decode(DbTarget target, uvec4 codes, out ivec4 value) {
    value = mix(ivec4(0, 0, 0, 1), db_signed(target, codes), db_has(target));
}

void db_decode(DbTarget target, uvec4 codes, out vec4 value) {
    vec4 steps = target.kind == DB_SNORM ? vec4(db_signed(target, codes)) : vec4(codes);
    vec4 inversePower = intBitsToFloat(127 - bitCount(target.kind == DB_SNORM ? target.top >> 1 : target.top) << 23);
    // The nearest float to the quotient for every code, which no GPU's division has to give.
    precise vec4 quotient = (steps + steps * target.unit) * inversePower;
    vec4 held = target.kind == DB_FLOAT ? uintBitsToFloat(codes) : target.kind == DB_SRGB ? db_fromSrgb(quotient) : quotient;
    value = mix(vec4(0, 0, 0, 1), held, db_has(target));
}

vec4 db_held(DbTarget target) {
    vec4 value;
    db_decode(target, db_texels[target.slot], value);
    return value;
}

void db_write(DbTarget target, uvec4 codes) {
    uvec4 old = db_texels[target.slot];
    uvec4 changed = db_passes ? target.written : uvec4(0);
    db_texels[target.slot] = old & ~changed | db_truth(target.logicOp, codes, old) & changed;
}

bool db_compare(int comparison, float incoming, float held) {
    return (comparison >> (incoming < held ? 0 : incoming == held ? 1 : 2) & 1) != 0;
}

bool db_passesDepth(DbTarget target, int comparison, float depth) {
    vec4 incoming;
    db_decode(target, db_encode(target, vec4(depth)), incoming);
    return db_compare(comparison, incoming.r, db_held(target).r);
}

// The stencil is the bits of colour target 0 from the shift up, in one channel. Operations are in the order of Stencil.Op.
void db_testStencil(DbStencil test, uint reference, int channel, uint shift, uint top) {
    uint old = db_texels[0][channel] >> shift;
    bool passes = db_compare(test.compare, float(reference & test.compareMask), float(old & test.compareMask));
    uint results[8] = uint[](old, 0, reference, min(old + 1, top), max(old, 1) - 1, ~old, old + 1, old - 1);
    uint result = !passes ? results[test.onFail] : db_passes ? results[test.onPass] : results[test.onDepthFail];
    db_texels[0][channel] ^= ((old ^ result) & test.writeMask) << shift;
    db_passes = db_passes && passes;
}

#ifdef DB_OWN_PIXELS_INTERLOCK
// See Ledger.java.
layout(r32ui, set = 0, binding = 137) coherent uniform uimage2DArray db_ledger;

void db_openLedger() { db_isInLedger = imageLoad(db_ledger, ivec3(db_here, 0)).r == db_serial; }

void db_closeLedger() {
    if (!db_isInLedger) {
        imageStore(db_ledger, ivec3(db_here, 0), uvec4(db_serial));
    }
}

// Says whether the texel is in the ledger. If so its attachment is being written, and must not be read.
bool db_recall(DbTarget target) {
    if (target.layers == 0 || !db_isInLedger) {
        return false;
    }
    uvec4 words = uvec4(0);
    for (int word = 0; word < target.layers; word++) {
        words[word] = imageLoad(db_ledger, ivec3(db_here, target.firstLayer + word)).r;
    }
    ivec4 at = target.start >> 5;
    db_texels[target.slot] = uvec4(words[at.r], words[at.g], words[at.b], words[at.a]) >> (target.start & 31) & target.top;
    return true;
}

void db_note(DbTarget target) {
    for (int word = 0; word < target.layers; word++) {
        uvec4 parts = mix(uvec4(0), db_texels[target.slot] << (target.start & 31), equal(target.start >> 5, ivec4(word)));
        imageStore(db_ledger, ivec3(db_here, target.firstLayer + word), uvec4(parts.r | parts.g | parts.b | parts.a));
    }
}
#else
bool db_recall(DbTarget target) { return false; }
#endif

#ifdef DB_READS_DEPTH
float db_seenDepth;

void db_beginDepth(DbTarget target) {
    if (!db_recall(target)) {
        db_texels[8] = db_encode(target, DB_FETCH(db_depthTarget, db_here));
    }
    db_seenDepth = db_held(target).r;
}
#endif
