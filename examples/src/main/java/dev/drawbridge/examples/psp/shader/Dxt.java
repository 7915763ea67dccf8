package dev.drawbridge.examples.psp.shader;

import dev.drawbridge.TexelDecoder;

/** The GE's compressed textures. They are neither laid out nor rounded as a host's are. */
public final class Dxt {
    public static final TexelDecoder DXT1 = decoder(1, 8);
    public static final TexelDecoder DXT3 = decoder(3, 16);
    public static final TexelDecoder DXT5 = decoder(5, 16);

    private Dxt() {}

    private static TexelDecoder decoder(int number, int blockBytes) {
        return TexelDecoder.of(4, 4, blockBytes, "const int DXT = " + number + ";\n" + Glsl.source("dxt.glsl"));
    }
}
