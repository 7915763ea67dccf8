package dev.drawbridge.plan;

/** The commands of an {@link OpStream}; each stands for the {@link Encoder} method of its name. */
enum Op {
    BARRIER,
    COPY,
    FILL,
    COPY_TO_IMAGE,
    COPY_FROM_IMAGE,
    COPY_IMAGE,
    CLEAR_IMAGE,
    TIMESTAMP,
    COPY_QUERIES,
    /** A whole pass: its part of the inner stream, between a begin and an end. */
    PASS,
    ATTACHMENT_BARRIER,
    CLEAR_ATTACHMENT,
    GRAPHICS_PIPELINE,
    COMPUTE_PIPELINE,
    VERTEX_BUFFER,
    INDEX_BUFFER,
    UNIFORMS,
    STORAGE,
    TEXTURE,
    OWN_PIXEL_SNAPSHOT,
    PUSH_CONSTANTS,
    /** Viewport, blend constant, stencil references and depth bias together. */
    DYNAMIC_STATE,
    SCISSOR,
    DRAW,
    DRAW_INDEXED,
    DISPATCH
}
