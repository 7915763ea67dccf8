package dev.drawbridge;

/** What {@link Program#slots} can be asked about. More may be added. */
public enum SlotKind {
    UNIFORMS,
    STORAGE,
    /** The storage that is not {@code readonly}, and so needs an {@link Access} that writes. */
    WRITTEN_STORAGE,
    TEXTURE,
    STORAGE_IMAGE,
    /** The storage images that are not {@code readonly}. */
    WRITTEN_STORAGE_IMAGE,
    /** The locations that the {@link VertexLayout} must have. */
    ATTRIBUTE,
    /** The colour targets that the fragment shader sets. */
    COLOR
}
