package dev.drawbridge.agx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.ByteSwap;
import dev.drawbridge.Compare;
import dev.drawbridge.Counter;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.Primitive;
import dev.drawbridge.Rect;
import dev.drawbridge.Sampler;
import dev.drawbridge.ShaderException;
import dev.drawbridge.Stencil;
import dev.drawbridge.Surface;
import dev.drawbridge.TexelDecoder;
import dev.drawbridge.Texture;
import dev.drawbridge.Tiling;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.agx.codec.Chip;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Textures, storage images, rectangles, masked clears, blits and queries, each reading what a command before it wrote. */
class FeaturesTest {
    private static final long TARGET = Rig.OTHER;
    private static final long SECOND_PAGE = Rig.PLAIN + Rig.PAGE;
    private static final Rect PAGE = new Rect(0, 0, 16, 16);

    /** Each reads the pool's second page. */
    static Stream<Named<Consumer<Rig>>> readers() {
        Texture small = Texture.of(Rig.PLAIN, Format.RGBA8_UNORM, 4, 4);
        return Stream.of(
                sampling(
                        "a tiled texture",
                        Texture.of(SECOND_PAGE, Format.R5G6B5_UNORM, 16, 4).withTiling(Tiling.MORTON)),
                sampling("blocks", Texture.compressed(SECOND_PAGE, Texture.Encoding.BC3, 8, 8)),
                sampling(
                        "a palette",
                        Texture.indexed(Rig.PLAIN, Texture.Encoding.INDEX4, 8, 8, SECOND_PAGE, Format.RGBA4_UNORM)),
                sampling("a level", small.withLevel(SECOND_PAGE, 0)),
                sampling("a layer", small.asArray(2, Rig.PAGE)),
                sampling("a slice of a level", small.asVolume(4, 0).withVolumeLevel(Rig.PLAIN, 0, Rig.PAGE)),
                sampling("a texel buffer", Texture.buffer(SECOND_PAGE, Format.R32_UINT, 9)),
                sampling("a cube's face", small.asCube(Rig.PAGE)),
                Named.of("compared depth", rig -> {
                    rig.recorder.texture(
                            0,
                            Texture.of(SECOND_PAGE, Format.D16_UNORM, 4, 4),
                            Sampler.LINEAR.withCompare(Compare.LESS).withLodBias(1));
                    rig.dispatch();
                }),
                Named.of("a storage image", rig -> {
                    rig.recorder.storageImage(0, Rig.page(SECOND_PAGE), Access.READ);
                    rig.dispatch();
                }),
                Named.of("rectangles", rig -> {
                    rig.recorder.program(rig.gpu.program("", ""));
                    rig.recorder.colorTarget(0, Rig.page(TARGET));
                    rig.recorder.vertexLayout(
                            VertexLayout.of(VertexFormat.SSCALED16_3).withCorners(0));
                    rig.recorder.vertices(0, SECOND_PAGE, 6);
                    rig.recorder.draw(Primitive.RECTANGLES, 0, 4);
                    rig.recorder.resetState();
                }),
                Named.of("rectangles that the shader forms", rig -> {
                    rig.recorder.program(rig.gpu.program("", ""));
                    rig.recorder.colorTarget(0, Rig.page(TARGET));
                    rig.recorder.vertexLayout(VertexLayout.of(VertexFormat.SSCALED16_3)
                            .with(1, 0, 0, VertexFormat.SSCALED16_3)
                            .withFirstVertex(1));
                    rig.recorder.vertices(0, SECOND_PAGE, 6);
                    rig.recorder.draw(Primitive.RECTANGLES, 1, 4);
                    rig.recorder.resetState();
                }),
                Named.of("a copy's second row", rig -> rig.recorder.copy(Rig.PLAIN, Rig.PAGE, TARGET, 64, 16, 2)),
                Named.of("a logic op", rig -> {
                    rig.recorder.logicOp(LogicOp.XOR);
                    rig.draw(Rig.page(SECOND_PAGE));
                }),
                Named.of("dual-source blending", rig -> {
                    rig.recorder.blend(0, Blend.of(Blend.Factor.ONE, Blend.Factor.SECOND_COLOR));
                    rig.draw(Surface.of(SECOND_PAGE, Format.RGBA8_UNORM, 16, 16));
                }),
                Named.of(
                        "a blit",
                        rig -> rig.recorder.blit(
                                Rig.page(SECOND_PAGE), PAGE, Rig.page(TARGET), PAGE, Sampler.Filter.NEAREST)));
    }

    /** Each writes the pool's second page, at the address given. */
    static Stream<Named<BiConsumer<Rig, Long>>> writers() {
        return Stream.of(
                Named.of("a storage image", (rig, address) -> {
                    rig.recorder.storageImage(1, Rig.page(address), Access.READ_WRITE);
                    rig.dispatch();
                }),
                Named.of("a draw's storage image", (rig, address) -> {
                    rig.recorder.storageImage(1, Rig.page(address), Access.READ_WRITE);
                    rig.draw(Rig.page(TARGET));
                }),
                Named.of("a masked clear", (rig, address) -> {
                    rig.recorder.colorTarget(2, Surface.of(address, Format.RGBA8_UNORM, 16, 16));
                    rig.recorder.clearColor(2, 1, 1, 1, 1, 0b0110);
                    rig.recorder.resetState();
                }),
                Named.of("a masked clear of stencil", (rig, address) -> {
                    rig.recorder.depthTarget(Surface.of(address, Format.D24_S8, 16, 16));
                    rig.recorder.clearStencil(1, 3);
                    rig.recorder.resetState();
                }),
                Named.of(
                        "a blit over itself",
                        (rig, address) -> rig.recorder.blit(
                                Rig.page(address),
                                new Rect(8, 0, -8, 8),
                                Rig.page(address),
                                PAGE,
                                Sampler.Filter.NEAREST)),
                Named.of("queries", (rig, address) -> {
                    for (int query : new int[] {0, 1, 0}) {
                        rig.recorder.resetQuery(1);
                        rig.recorder.occlusionQuery(query);
                        rig.draw(Rig.page(TARGET));
                    }
                    rig.recorder.copyQueries(0, 2, address);
                }));
    }

    private static Named<Consumer<Rig>> sampling(String name, Texture texture) {
        return Named.of(name, rig -> {
            rig.recorder.texture(0, texture, Sampler.NEAREST);
            rig.draw(Rig.page(TARGET));
        });
    }

    @Test
    void refusesWhatOnlyAKernelCanArrangeByName() {
        try (Rig rig = new Rig(Chip.G13G)) {
            for (Surface target : List.of(
                    Rig.page(TARGET).withTiling(Tiling.MORTON), Rig.page(TARGET).withSwap(ByteSwap.IN_32))) {
                assertThatThrownBy(() -> rig.draw(target)).hasMessageContaining("only linear, little-endian surfaces");
            }
            assertThatThrownBy(() -> rig.draw(Surface.of(Rig.page(TARGET).address(), Format.RGBA8_UNORM, 4, 4)
                            .withSamples(4)))
                    .hasMessageContaining("no multisampled target");
            rig.recorder.uniforms(0, Rig.PLAIN, 16, ByteSwap.IN_32);
            assertThatThrownBy(rig::dispatch).hasMessageContaining("is swapped IN_32");
            rig.recorder.resetState();
            for (Texture texture : List.of(
                    Texture.of(Rig.PLAIN, Format.RGBA8_UNORM, 4, 4).withSwap(ByteSwap.HALVES),
                    Texture.decoded(Rig.PLAIN, TexelDecoder.of(1, 1, 3, ""), 4, 4))) {
                assertThatThrownBy(() -> sampling("it", texture).getPayload().accept(rig))
                        .hasMessageContaining("no ByteSwap and no TexelDecoder");
            }
        }
    }

    @Test
    void refusesOwnDepthByName() {
        try (Rig rig = new Rig(Chip.G13G)) {
            assertThatThrownBy(() -> rig.gpu.program("", "void main() { gl_FragDepth = dbOwnDepth(); }"))
                    .isInstanceOf(ShaderException.class)
                    .hasMessageContaining("dbOwnDepth");
        }
    }

    @Test
    void refusesATestOfAStencilInAlphaByName() {
        try (Rig rig = new Rig(Chip.G13G)) {
            rig.recorder.stencilInAlpha(8);
            Surface target = Surface.of(TARGET, Format.RGBA8_UNORM, 16, 16);
            rig.draw(target);
            rig.recorder.stencilInAlpha(8);
            Stencil test = new Stencil(Compare.EQUAL, Stencil.Op.KEEP, Stencil.Op.KEEP, Stencil.Op.KEEP, 0xFF, 0);
            rig.recorder.depthStencil(DepthStencil.OFF.withStencil(test, test));
            assertThatThrownBy(() -> rig.draw(target))
                    .isInstanceOf(BadCommandException.class)
                    .hasMessageContaining("stencil in alpha");
        }
    }

    @ParameterizedTest
    @MethodSource("readers")
    void nothingIsReadStaleAfterAnyWriterOrThroughAnAlias(Consumer<Rig> reader) {
        for (Chip chip : List.of(Chip.G13G, Chip.G17P)) {
            for (long address : new long[] {SECOND_PAGE, Rig.ALIAS + Rig.PAGE}) {
                writers().forEach(writer -> {
                    try (Rig rig = new Rig(chip)) {
                        rig.alias();
                        reader.accept(rig);
                        writer.getPayload().accept(rig, address);
                        reader.accept(rig);
                        assertThat(rig.finish(Counter.STALE_READS))
                                .as("%s at 0x%x on %s: %s", writer, address, chip, rig.run.reports)
                                .isZero();
                    }
                });
            }
        }
    }

    /** The model does see these reads: with the commands' dependencies removed it finds them stale. */
    @ParameterizedTest
    @MethodSource("readers")
    void aWeakFlushLeavesEachReadStale(Consumer<Rig> reader) {
        try (Rig rig = new Rig(Chip.G17P)) {
            rig.run.rewrite = word -> Rig.WEAK;
            rig.alias();
            reader.accept(rig);
            rig.recorder.fill(Rig.ALIAS + Rig.PAGE, Rig.PAGE, 1);
            reader.accept(rig);
            assertThat(rig.finish(Counter.STALE_READS)).isPositive();
        }
    }

    @Test
    void rowsThatOverlapAreRefused() {
        try (Rig rig = new Rig(Chip.G13G)) {
            assertThatThrownBy(() -> rig.recorder.copy(Rig.PLAIN, 64, Rig.PLAIN + 64, 64, 16, 2))
                    .isInstanceOf(BadCommandException.class)
                    .hasMessageContaining("agx cannot copy rows");
        }
    }
}
