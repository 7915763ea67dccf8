// Guest depth as the floats that stand for it. See FloatDepth.java and WideDepth.java.

// value / (2^24 - 1), correctly rounded, is always the float just above value / 2^24. A GPU's division is not exact.
float db_depthOf(uint value) {
    return value == 0 ? 0.0 : uintBitsToFloat(floatBitsToUint(float(value) * (1.0 / 16777216.0)) + 1);
}

// depth * (2^24 - 1), rounded, in steps that are exact.
uint db_valueOf(float depth) {
    precise float inRange = clamp(depth, 0.0, 1.0);
    precise float scaled = inRange * 16777216.0;
    precise float rest = fract(scaled) - inRange;
    return uint(scaled) + (rest >= 0.5 ? 1 : 0) - (rest < -0.5 ? 1 : 0);
}

float db_depth24(float depth) { return db_depthOf(db_valueOf(depth)); }

float db_depth16(float depth) {
    precise float steps = clamp(depth, 0.0, 1.0) * 65535.0;
    uint narrow = uint(roundEven(steps));
    return db_depthOf(narrow << 8 | narrow >> 8);
}
