package dev.drawbridge.bench.scene;

/** What changes between the draws of a {@link DrawList}. */
public enum Shape {
    /** Nothing is set between draws; each takes the next three vertices. */
    SAME_STATE("sameState"),
    /** Each draw has new uniforms and vertices from somewhere else. */
    NEW_UNIFORMS("newUniforms"),
    /** Besides that, each draw has another texture and every fourth another program. */
    NEW_TEXTURES("newTextures");

    private final String key;

    Shape(String key) {
        this.key = key;
    }

    @Override
    public String toString() {
        return key;
    }
}
