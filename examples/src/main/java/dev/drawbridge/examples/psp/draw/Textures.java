package dev.drawbridge.examples.psp.draw;

import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.Texture;
import dev.drawbridge.TextureSource;
import dev.drawbridge.Tiling;
import dev.drawbridge.examples.psp.chip.Draw;
import dev.drawbridge.examples.psp.chip.Field;
import dev.drawbridge.examples.psp.chip.Memo;
import dev.drawbridge.examples.psp.chip.PixelFormat;
import dev.drawbridge.examples.psp.chip.PspMemory;
import dev.drawbridge.examples.psp.chip.Registers;
import dev.drawbridge.examples.psp.chip.Switch;
import dev.drawbridge.examples.psp.chip.TextureFormat;
import dev.drawbridge.examples.psp.chip.TextureLevels;
import dev.drawbridge.examples.psp.shader.Feature;
import dev.drawbridge.examples.psp.shader.Slots;
import dev.drawbridge.examples.psp.shader.Uniforms;
import dev.drawbridge.examples.psp.workaround.FrameTextures;
import dev.drawbridge.examples.psp.workaround.Palette;
import dev.drawbridge.examples.psp.workaround.RawTextures;
import dev.drawbridge.examples.psp.workaround.TargetSizes;
import org.jspecify.annotations.Nullable;

/** Describes the texture and its palette by guest address. The library decodes them, and notices when they change. */
final class Textures {
    /** By the two clamp flags. They all filter: for the nearest texel, the shader samples at its middle. */
    private static final Sampler[] SAMPLERS = {
        Sampler.LINEAR.withWrap(Sampler.Wrap.REPEAT, Sampler.Wrap.REPEAT),
        Sampler.LINEAR.withWrap(Sampler.Wrap.CLAMP, Sampler.Wrap.REPEAT),
        Sampler.LINEAR.withWrap(Sampler.Wrap.REPEAT, Sampler.Wrap.CLAMP),
        Sampler.LINEAR
    };

    private final Registers registers;
    private final Recorder recorder;
    private final Uniforms uniforms;
    private final TextureLevels levels;
    private final Palette palette;
    private final RawTextures raw;
    private final FrameTextures frames;
    private final Registers.Watch watch;
    private final Memo<TextureSource> descriptions = new Memo<>(this::describe);

    private int paletteAddress;

    /** Null where the library cannot decode the texture. */
    private @Nullable TextureSource described;

    private @Nullable TextureSource bound;
    private Sampler boundSampler = Sampler.NEAREST;

    Textures(
            PspMemory memory,
            Registers registers,
            Recorder recorder,
            Uniforms uniforms,
            Palette palette,
            TargetSizes sizes) {
        this.registers = registers;
        this.recorder = recorder;
        this.uniforms = uniforms;
        this.palette = palette;
        levels = new TextureLevels(registers);
        raw = new RawTextures(registers, recorder, palette);
        frames = new FrameTextures(memory, sizes);
        watch = registers.watch(
                Field.LEVEL_ADDRESS,
                Field.LEVEL_STRIDE,
                Field.LEVEL_WIDTH_LOG2,
                Field.SWIZZLED,
                Field.TEXTURE_FORMAT,
                Field.PALETTE_FORMAT,
                Field.USES_LEVELS);
    }

    /** Returns the features that the program needs. */
    int bind(Draw draw) {
        if (!registers.isOn(Switch.TEXTURING) || levels.address(0) == 0) {
            return 0;
        }
        int paletteNow = levels.format().isIndexed() ? palette.addressInMemory(levels.format()) : 0;
        if (watch.hasChanged() || paletteNow != paletteAddress) {
            paletteAddress = paletteNow;
            described = raw.isNeeded(paletteAddress) ? null : lookUp();
            if (described == null) {
                raw.bindLevels();
            }
            watch.settle();
        }
        if (described == null) {
            return Feature.TEXTURED.bit | raw.use();
        }
        Sampler sampler = SAMPLERS[registers.get(Field.CLAMPS_U) | registers.get(Field.CLAMPS_V) << 1];
        if (described instanceof Surface whole) {
            Surface part = frames.partReadBy(draw, whole);
            bind(part, part.equals(whole) ? sampler : Sampler.LINEAR, part.width(), part.height());
        } else {
            bind(described, sampler, levels.width(0), levels.height(0));
        }
        return Feature.TEXTURED.bit;
    }

    private void bind(TextureSource source, Sampler sampler, int width, int height) {
        if (source != bound || !sampler.equals(boundSampler)) {
            recorder.texture(Slots.TEXTURE, source, sampler);
            uniforms.push(Uniforms.Pushed.IMAGE_SIZE, width | height << 16);
            bound = source;
            boundSampler = sampler;
        }
    }

    private TextureSource lookUp() {
        descriptions
                .with(registers.get(Field.TEXTURE_FORMAT))
                .and(registers.get(Field.SWIZZLED))
                .and(paletteAddress)
                .and(registers.get(Field.PALETTE_FORMAT))
                .and(levels.width(0))
                .and(levels.height(0));
        for (int level = 0; level < levels.count(); level++) {
            descriptions.and(levels.address(level)).and(registers.get(Field.LEVEL_STRIDE, level));
        }
        return descriptions.get();
    }

    private TextureSource describe() {
        TextureFormat format = levels.format();
        int address = levels.address(0);
        int width = levels.width(0);
        int height = levels.height(0);
        PixelFormat texels =
                PixelFormat.of(registers.get(format.isPlain() ? Field.TEXTURE_FORMAT : Field.PALETTE_FORMAT));
        if (format.isPlain() && PspMemory.isVram(address) && !levels.isSwizzled() && levels.count() == 1) {
            // It may have been drawn, and a surface is then sampled where it is.
            return Surface.of(address, texels.format, width, height).withPitch(levels.pitchBytes(0));
        }
        Texture.Encoding indices = format == TextureFormat.INDEX4 ? Texture.Encoding.INDEX4 : Texture.Encoding.INDEX8;
        Texture texture = format.isPlain()
                ? Texture.of(address, texels.format, width, height)
                : Texture.indexed(address, indices, width, height, paletteAddress, texels.format);
        if (levels.isSwizzled()) {
            texture = texture.withTiling(Tiling.of(levels.blockWidth(), TextureLevels.BLOCK_ROWS));
        }
        texture = texture.withPitch(levels.pitchBytes(0));
        for (int level = 1; level < levels.count(); level++) {
            texture = texture.withLevel(levels.address(level), levels.pitchBytes(level));
        }
        return texture;
    }
}
