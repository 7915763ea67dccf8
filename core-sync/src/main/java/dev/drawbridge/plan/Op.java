package dev.drawbridge.plan;

import dev.drawbridge.spi.device.Encoder;

/** The commands of an {@link OpStream}; each stands for the {@link Encoder} method of its name. */
enum Op {
    BARRIER,
    COPY,
    FILL,
    COPY_TO_IMAGE,
    COPY_TO_LEVEL,
    COPY_FROM_IMAGE,
    COPY_IMAGE,
    CLEAR_IMAGE,
    TIMESTAMP,
    COPY_QUERIES,
    RESET_COUNTERS,
    COPY_COUNTERS,
    /** A whole pass: its part of the inner stream, between a begin and an end. */
    PASS,
    BEGIN_COUNT,
    END_COUNT,
    ATTACHMENT_BARRIER,
    CLEAR_ATTACHMENT,
    GRAPHICS_PIPELINE,
    COMPUTE_PIPELINE,
    VERTEX_BUFFER,
    INDEX_BUFFER,
    UNIFORMS,
    STORAGE,
    /** For the textures that follow in its slot. */
    SAMPLER,
    TEXTURE,
    STORAGE_IMAGE,
    OWN_PIXEL_SNAPSHOT,
    PUSH_CONSTANTS,
    /** Viewport, blend constant, stencil references and depth bias together. */
    DYNAMIC_STATE,
    SCISSOR,
    DRAW,
    DRAW_INDEXED,
    DISPATCH
}
