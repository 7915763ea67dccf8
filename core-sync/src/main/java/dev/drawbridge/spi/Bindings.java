package dev.drawbridge.spi;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Format;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.memory.internal.Lease;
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

    /** The texture slots that hold a {@link Texture}; of their {@link #textures} only the sampler and rectangles count. */
    public int decodedMask;

    public final ResolvedTexture[] decoded = new ResolvedTexture[Limits.TEXTURE_SLOTS];

    public final SurfaceBinding[] images = new SurfaceBinding[Limits.IMAGE_SLOTS];
    public int imageMask;
    /** The storage images that the command may write. */
    public int imageWriteMask;

    /** Little-endian pairs of words, zero beyond what was set. */
    public final long[] pushConstants = new long[Limits.PUSH_CONSTANT_BYTES / Long.BYTES];

    /** Changes whenever the push constants are set. */
    public long pushConstantsVersion;

    /** The slots of each kind that have been bound since the last draw. */
    public int changedUniforms;

    public int changedStorage;
    public int changedTextures;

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

    /** Counts the slots in use that have not been bound since the last draw. */
    public int unchangedSlots() {
        return Integer.bitCount(uniformMask & ~changedUniforms)
                + Integer.bitCount(storageMask & ~changedStorage)
                + Integer.bitCount(textureMask & ~changedTextures);
    }

    public void forgetChanges() {
        changedUniforms = 0;
        changedStorage = 0;
        changedTextures = 0;
    }

    /** Resolves as much of a uniform slot as the program reads. */
    public BufferBinding resolveUniforms(int slot, Lease lease) {
        ShaderInterface shaders = program().shaderInterface();
        BufferBinding binding = uniforms[slot];
        binding.consume(
                lease,
                0,
                shaders == null ? binding.sizeBytes : Math.min(binding.sizeBytes, shaders.uniformBytes[slot]),
                false);
        return binding;
    }

    /** Checks a texture slot against the program and resolves it, as one that may be read anywhere. */
    public SurfaceBinding resolveTexture(int slot, Lease lease) {
        SurfaceBinding binding = textures[slot];
        binding.readRects.clear();
        if (Slots.has(decodedMask, slot)) {
            checkTexture(slot, decoded[slot].texture.format(), decoded[slot].texture.kind());
            decoded[slot].resolve(lease, binding.name);
            binding.readRects.add(Rects.ALL);
        } else {
            Surface surface = binding.surface();
            checkTexture(slot, surface.format(), Texture.Kind.FLAT);
            binding.resolve(lease, false);
            binding.readRects.add(Rects.ofSize(0, 0, surface.width(), surface.height()));
        }
        return binding;
    }

    private void checkTexture(int slot, Format format, Texture.Kind kind) {
        ShaderInterface shaders = program().shaderInterface();
        if (shaders != null) {
            Scalar.of(format).checkDeclared(textures[slot].name, format, shaders.textureScalars[slot]);
            if (kind != shaders.textureKinds[slot]) {
                throw new BadCommandException("%s is of kind %s, but the program declares %s"
                        .formatted(textures[slot].name, kind, shaders.textureKinds[slot]));
            }
        }
    }

    static BufferBinding[] buffers(String name, int slots) {
        BufferBinding[] buffers = new BufferBinding[slots];
        Arrays.setAll(buffers, slot -> new BufferBinding(name + slot));
        return buffers;
    }
}
