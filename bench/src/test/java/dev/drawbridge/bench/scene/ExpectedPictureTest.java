package dev.drawbridge.bench.scene;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A contestant that left out any of a shape's work would draw another picture. */
class ExpectedPictureTest {
    private static final DrawList LIST = new DrawList(1000, 5);

    @Test
    void showsEveryDrawAndItsUniforms() {
        Picture empty = DrawList.picture(ByteBuffer.allocate(DrawList.SIDE * DrawList.SIDE * Integer.BYTES));
        DrawScript script = new DrawScript(LIST, Shape.NEW_UNIFORMS, LIST.draws());
        Picture picture = ExpectedPicture.of(script, 1);

        assertThat(picture.differingPixels(empty)).isEqualTo(6L * LIST.draws());
        assertThat(picture.differingPixels(ExpectedPicture.of(script, 2))).isEqualTo(6L * LIST.draws());
    }

    @ParameterizedTest
    @CsvSource({
        "INDICES, " + Draw.INDICES,
        "QUADS, " + Draw.QUAD,
        "SECOND_STREAM, " + Draw.SECOND_STREAM,
        "LARGE_UNIFORMS, " + Draw.LARGE_UNIFORMS,
        "SCISSOR, " + Draw.SCISSOR,
        "STORED_VERTICES, " + Draw.STORED_VERTICES,
    })
    void showsAFlagAloneAndInTheMix(Shape shape, int flag) {
        assertShows(shape, draw -> with(draw, draw.flags() & ~flag, draw.depthBlend(), draw.texture()));
    }

    @ParameterizedTest
    @EnumSource(names = {"MIPPED", "PALETTED"})
    void showsTheKindOfTexture(Shape shape) {
        int flag = shape == Shape.MIPPED ? Draw.MIPPED : Draw.PALETTED;
        assertShows(
                shape,
                draw -> draw.has(flag)
                        ? with(
                                draw,
                                draw.flags(),
                                draw.depthBlend(),
                                DrawTextures.of(0, draw.number() % LIST.textures()))
                        : draw);
    }

    @ParameterizedTest
    @CsvSource({"OPAQUE, GLOW", "GLOW, OVERLAY", "DECAL, OVERLAY", "OVERLAY, NO_DEPTH_TARGET"})
    @SuppressWarnings("EnumOrdinal") // A draw holds one.
    void tellsOneStateFromAnother(DepthBlend right, DepthBlend wrong) {
        assertShows(
                Shape.DEPTH_BLEND,
                draw -> draw.depthBlend() == right.ordinal()
                        ? with(draw, draw.flags(), wrong.ordinal(), draw.texture())
                        : draw);
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"SAME_STATE", "NEW_UNIFORMS"})
    void everyDrawDiffersFromTheLastInAllThatItsShapeNames(Shape shape) {
        Draw[] draws = new DrawScript(DrawList.USUAL, shape, DrawList.USUAL.draws()).draws;

        assertThat(Arrays.stream(draws).skip(1).filter(draw -> {
                    Draw last = draws[draw.number() - 1];
                    return draw.mesh() == last.mesh()
                            || draw.texture() == last.texture()
                            || (draw.has(Draw.DEPTH_BLEND) && draw.depthBlend() == last.depthBlend())
                            || (draw.has(Draw.SCISSOR) && draw.scissorNumber() == last.scissorNumber());
                }))
                .isEmpty();
    }

    private static void assertShows(Shape alone, UnaryOperator<Draw> mistake) {
        for (Shape shape : new Shape[] {alone, Shape.GAME_MIX}) {
            Draw[] draws = new DrawScript(LIST, shape, LIST.draws()).draws;
            Picture mistaken =
                    ExpectedPicture.of(Arrays.stream(draws).map(mistake).toArray(Draw[]::new), 1);
            assertThat(mistaken.differingPixels(ExpectedPicture.of(draws, 1)))
                    .as("%s", shape)
                    .isPositive();
        }
    }

    private static Draw with(Draw draw, int flags, int depthBlend, int texture) {
        return new Draw(draw.number(), flags, draw.program(), depthBlend, texture, draw.mesh(), draw.firstVertex());
    }
}
