package dev.drawbridge;

/** Texels that a shader can sample. */
public sealed interface TextureSource permits Surface, Texture {}
