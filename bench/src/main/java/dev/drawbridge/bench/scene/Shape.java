package dev.drawbridge.bench.scene;

import java.util.Random;

/** What the draws of a frame have, as {@link Draw}'s flags. */
public enum Shape {
    SAME_STATE("sameState", 0),
    NEW_UNIFORMS("newUniforms", Draw.NEW_UNIFORMS | Draw.NEW_MESH),
    NEW_TEXTURES("newTextures", Shape.PLAINEST),
    INDICES("indices", Shape.PLAINEST | Draw.INDICES),
    QUADS("quads", Shape.PLAINEST | Draw.QUAD),
    SECOND_STREAM("secondStream", Shape.PLAINEST | Draw.SECOND_STREAM),
    LARGE_UNIFORMS("largeUniforms", Shape.PLAINEST | Draw.LARGE_UNIFORMS),
    MIPPED("mipped", Shape.PLAINEST | Draw.MIPPED),
    PALETTED("paletted", Shape.PLAINEST | Draw.PALETTED),
    DEPTH_BLEND("depthBlend", Shape.PLAINEST | Draw.DEPTH_BLEND),
    SCISSOR("scissor", Shape.PLAINEST | Draw.SCISSOR),
    STORED_VERTICES("storedVertices", Shape.PLAINEST | Draw.STORED_VERTICES),
    STORED_UNIFORMS("storedUniforms", Shape.PLAINEST | Draw.STORED_UNIFORMS),
    GAME_MIX("gameMix", Shape.PLAINEST | Draw.DEPTH_BLEND) {
        @Override
        int flagsOfObject(Random random) {
            return PLAINEST
                    | either(random, 40, Draw.INDICES, 20, Draw.QUAD)
                    | either(random, 30, Draw.MIPPED, 30, Draw.PALETTED)
                    | maybe(random, 20, Draw.SECOND_STREAM)
                    | maybe(random, 50, Draw.LARGE_UNIFORMS)
                    | maybe(random, 25, Draw.DEPTH_BLEND)
                    | maybe(random, 10, Draw.SCISSOR)
                    | maybe(random, 50, Draw.STORED_VERTICES)
                    | maybe(random, 30, Draw.STORED_UNIFORMS);
        }
    };

    private static final int PLAINEST = Draw.NEW_UNIFORMS | Draw.NEW_MESH | Draw.NEW_TEXTURE;

    private final String key;
    private final int flags;

    Shape(String key, int flags) {
        this.key = key;
        this.flags = flags;
    }

    public boolean hasDepthTarget() {
        return (flags & Draw.DEPTH_BLEND) != 0;
    }

    /** Returns the flags of the next few draws, which stand for one of a game's objects. */
    int flagsOfObject(Random random) {
        return flags;
    }

    @Override
    public String toString() {
        return key;
    }

    private static int maybe(Random random, int percent, int flag) {
        return either(random, percent, flag, 0, 0);
    }

    private static int either(Random random, int percent, int flag, int otherPercent, int otherFlag) {
        int roll = random.nextInt(100);
        return roll < percent ? flag : roll < percent + otherPercent ? otherFlag : 0;
    }
}
