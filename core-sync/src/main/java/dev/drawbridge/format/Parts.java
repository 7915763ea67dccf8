package dev.drawbridge.format;

import dev.drawbridge.Texture;

/** Numbers the <em>parts</em> of a texture: each level of each layer. They go layer by layer, but in a volume level by level. */
public final class Parts {
    private Parts() {}

    public static int count(Texture texture) {
        return isVolume(texture) ? slicesBefore(texture, texture.levels()) : texture.layers() * texture.levels();
    }

    public static int of(Texture texture, int layer, int level) {
        return isVolume(texture) ? slicesBefore(texture, level) + layer : layer * texture.levels() + level;
    }

    public static int level(Texture texture, int part) {
        if (!isVolume(texture)) {
            return part % texture.levels();
        }
        int level = 0;
        for (int rest = part; rest >= texture.layers(level); level++) {
            rest -= texture.layers(level);
        }
        return level;
    }

    public static int layer(Texture texture, int part) {
        return isVolume(texture) ? part - slicesBefore(texture, level(texture, part)) : part / texture.levels();
    }

    private static int slicesBefore(Texture texture, int level) {
        int slices = 0;
        for (int before = 0; before < level; before++) {
            slices += texture.layers(before);
        }
        return slices;
    }

    private static boolean isVolume(Texture texture) {
        return texture.kind() == Texture.Kind.VOLUME;
    }
}
