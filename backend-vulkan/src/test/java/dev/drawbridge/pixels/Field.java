package dev.drawbridge.pixels;

import java.util.Random;

/** Some bits of a texel or an attribute, and the number that they stand for. */
record Field(int channel, int offset, int bits, Kind kind) {
    enum Kind {
        UNORM,
        SRGB,
        SNORM,
        USCALED,
        SSCALED,
        UINT,
        SINT,
        FLOAT
    }

    long read(byte[] bytes, int at) {
        long code = 0;
        for (int bit = 0; bit < bits; bit++) {
            code |= (long) (bytes[at + (offset + bit) / 8] >> (offset + bit) % 8 & 1) << bit;
        }
        return code;
    }

    /** The bits must be clear. */
    void write(byte[] bytes, int at, long code) {
        for (int bit = 0; bit < bits; bit++) {
            bytes[at + (offset + bit) / 8] |= (byte) ((code >> bit & 1) << (offset + bit) % 8);
        }
    }

    long allBits() {
        return (1L << bits) - 1;
    }

    double value(long code) {
        long signed = code << (64 - bits) >> (64 - bits);
        return switch (kind) {
            case UNORM -> code * step();
            case SRGB -> fromSrgb(code * step());
            case SNORM -> Math.max(-1, signed * step());
            case USCALED, UINT -> (double) code;
            case SSCALED, SINT -> (double) signed;
            case FLOAT -> bits == 32 ? Float.intBitsToFloat((int) code) : smallFloat(code);
        };
    }

    static double fromSrgb(double stored) {
        return stored <= 0.04045 ? stored / 12.92 : Math.pow((stored + 0.055) / 1.055, 2.4);
    }

    static double toSrgb(double linear) {
        return linear <= 0.0031308 ? linear * 12.92 : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
    }

    /** The inverse of {@link #value}, for all but floats. */
    long code(double value) {
        return Math.round(step() == 0 ? value : (kind == Kind.SRGB ? toSrgb(value) : value) / step()) & allBits();
    }

    /** Returns the distance between neighbouring normalised values, and 0 for the kinds that are exact. */
    double step() {
        return switch (kind) {
            case UNORM, SRGB -> 1.0 / allBits();
            case SNORM -> 1.0 / (allBits() >> 1);
            default -> 0;
        };
    }

    /** Returns any code, often an extreme one; but floats are normal numbers, which no GPU may change. */
    long random(Random random) {
        long code = random.nextLong() & allBits();
        if (kind != Kind.FLOAT) {
            long[] extremes = {0, allBits(), allBits() >> 1, (allBits() >> 1) + 1};
            return random.nextInt(4) == 0 ? extremes[random.nextInt(extremes.length)] : code;
        }
        long bias = bits == 32 ? 127 : 15;
        long exponentBits = (2 * bias + 1) << fractionBits();
        return (code & ~exponentBits) | (bias - 3 + random.nextInt(7)) << fractionBits();
    }

    private int fractionBits() {
        return bits == 32 ? 23 : bits == 16 ? 10 : bits - 5;
    }

    /** Floats of 16, 11 and 10 bits have five bits of exponent, and only the first have a sign. */
    private double smallFloat(long code) {
        int exponent = (int) (code >> fractionBits() & 31);
        double fraction = Math.scalb((double) (code & ((1L << fractionBits()) - 1)), -fractionBits());
        double size = exponent == 0 ? Math.scalb(fraction, -14) : Math.scalb(1 + fraction, exponent - 15);
        return code >> 15 == 0 ? size : -size;
    }
}
