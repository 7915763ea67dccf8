package dev.drawbridge.spi;

import dev.drawbridge.format.Limits;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the shaders of a draw or dispatch reach. A mask has a bit for each slot that this command uses. */
public final class Bindings {
    private @Nullable CompiledProgram program;

    public final BufferBinding[] uniforms = buffers("uniform slot ", Limits.UNIFORM_SLOTS);
    public int uniformMask;

    public final BufferBinding[] storage = buffers("storage slot ", Limits.STORAGE_SLOTS);
    public int storageMask;

    /** The storage slots that the command may write. */
    public int writeMask;

    /** The storage slots that are regions, reached in ways the command cannot list. */
    public int unlistedMask;

    public final SurfaceBinding[] textures = new SurfaceBinding[Limits.TEXTURE_SLOTS];
    public int textureMask;

    /** The texture slots that hold a {@link ResolvedTexture}. */
    public int decodedMask;

    public final SurfaceBinding[] images = new SurfaceBinding[Limits.IMAGE_SLOTS];
    public int imageMask;
    /** The storage images that the command may write. */
    public int imageWriteMask;

    /** Little-endian pairs of words, zero beyond what was set. */
    public final long[] pushConstants = new long[Limits.PUSH_CONSTANT_BYTES / Long.BYTES];

    /** Changes whenever the push constants are set. */
    public long pushConstantsVersion;

    /** The {@link Dirty} bits of the slots that the command uses. */
    public long used;

    /** What has been set, or may lie in other bytes, since a command last used it. */
    public long dirty = Dirty.ALL;

    public Bindings() {
        Arrays.setAll(textures, slot -> new SurfaceBinding("texture " + slot));
        Arrays.setAll(images, slot -> new SurfaceBinding("storage image " + slot));
    }

    /** Returns the texture slots that hold a surface. */
    public int surfaceMask() {
        return textureMask & ~decodedMask;
    }

    public CompiledProgram program() {
        return Objects.requireNonNull(program);
    }

    public void program(@Nullable CompiledProgram next) {
        if (program != next) {
            program = next;
        }
    }

    static BufferBinding[] buffers(String name, int slots) {
        BufferBinding[] buffers = new BufferBinding[slots];
        Arrays.setAll(buffers, slot -> new BufferBinding(name + slot));
        return buffers;
    }
}
