package dev.drawbridge;

/** What a command can do with a format; see {@link DeviceInfo#supports(Format, FormatUse)}. */
public enum FormatUse {
    /** Sample it with nearest filtering. */
    TEXTURE,
    /** Sample it with linear or anisotropic filtering, and no comparison. */
    FILTERED_TEXTURE,
    /** Draw to it or clear it, as colour or as depth. */
    TARGET,
    BLENDED_TARGET,
    MULTISAMPLED_TARGET,
    STORAGE_IMAGE,
    /** Have it in a {@link Texture#buffer}. */
    TEXEL_BUFFER
}
