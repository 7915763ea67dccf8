package dev.drawbridge;

import dev.drawbridge.format.Limits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The caller's own encoding of a {@link Texture}: blocks of guest bytes, and GLSL that turns one into texels. An immutable value. */
public final class TexelDecoder {
    private static final int MAX_BLOCK_SIDE = 16;
    private static final int MAX_BLOCK_BYTES = 1024;

    private final int blockWidth;
    private final int blockHeight;
    private final int blockBytes;
    private final String glsl;

    private TexelDecoder(int blockWidth, int blockHeight, int blockBytes, String glsl) {
        this.blockWidth = Limits.check("block width", blockWidth, 1, MAX_BLOCK_SIDE);
        this.blockHeight = Limits.check("block height", blockHeight, 1, MAX_BLOCK_SIDE);
        this.blockBytes = Limits.check("block size", blockBytes, 1, MAX_BLOCK_BYTES);
        this.glsl = Objects.requireNonNull(glsl, "glsl");
    }

    /**
     * Describes blocks of up to 16 by 16 texels and 1,024 bytes. The first command that samples such a texture compiles the GLSL, and
     * throws {@link ShaderException} if that fails.
     *
     * @param glsl defines {@code vec4 decode(ivec2 texel)}, the colour at a place in the block, and declares no binding. It reads the
     *     block with {@code uint dbByte(int offset)}, which is 0 outside it. Channels are rounded to 8 bits
     */
    public static TexelDecoder of(int blockWidth, int blockHeight, int blockBytes, String glsl) {
        return new TexelDecoder(blockWidth, blockHeight, blockBytes, glsl);
    }

    public int blockWidth() {
        return blockWidth;
    }

    public int blockHeight() {
        return blockHeight;
    }

    public int blockBytes() {
        return blockBytes;
    }

    public String glsl() {
        return glsl;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TexelDecoder that
                && blockWidth == that.blockWidth
                && blockHeight == that.blockHeight
                && blockBytes == that.blockBytes
                && glsl.equals(that.glsl);
    }

    @Override
    public int hashCode() {
        return ((glsl.hashCode() * 31 + blockWidth) * 31 + blockHeight) * 31 + blockBytes;
    }
}
