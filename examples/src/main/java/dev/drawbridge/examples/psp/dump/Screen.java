package dev.drawbridge.examples.psp.dump;

import dev.drawbridge.examples.psp.chip.PixelFormat;

/** The frame buffer that a dump shows last. */
record Screen(int address, int stridePixels, PixelFormat format) {}
