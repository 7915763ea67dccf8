package dev.drawbridge.pixels;

import dev.drawbridge.Cull;
import dev.drawbridge.Format;
import dev.drawbridge.Primitive;
import dev.drawbridge.Rect;
import dev.drawbridge.Surface;
import dev.drawbridge.Winding;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The viewport, the scissor and culling. */
public class RasterTest extends PixelSuite {
    private static final String CLIP_POSITION = """
            layout(location = 0) out vec2 clip;
            void main() {
                clip = vec2((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1);
                gl_Position = vec4(clip, 0, 1);
            }
            """;

    @Test
    protected void theViewportMapsClipSpaceAndTheScissorCutsIt() {
        each(
                List.of(1, 3),
                scale -> each(
                        List.of(new Rect(2, 1, 8, 4), new Rect(2, 9, 8, -8), new Rect(-4, -2, 32, 16)), viewport -> {
                            Console console = console(scaled(scale));
                            Surface target = console.blank(Format.RG32_FLOAT, 12, 10);
                            console.use(
                                    CLIP_POSITION,
                                    "layout(location = 0) in vec2 clip; DB_COLOR(0, vec4, color); void main() { color = clip.xyxy; }");
                            console.recorder.colorTarget(0, target);
                            console.recorder.viewport(
                                    (float) viewport.x(),
                                    (float) viewport.y(),
                                    (float) viewport.width(),
                                    (float) viewport.height(),
                                    0,
                                    1);
                            console.recorder.scissor(3, -5, 1000, 13);
                            console.recorder.draw(Primitive.TRIANGLE_STRIP, 0, 4);
                            console.expectNear(viewport + " at scale " + scale, target, 1e-3, (x, y) -> {
                                double clipX = 2 * (x + 0.5 - viewport.x()) / viewport.width() - 1;
                                double clipY = 2 * (y + 0.5 - viewport.y()) / viewport.height() - 1;
                                return Math.abs(clipX) < 1 && Math.abs(clipY) < 1 && x >= 3 && y < 8
                                        ? Pixels.of(clipX, clipY)
                                        : Pixels.of(0, 0);
                            });
                        }));
    }

    @Test
    protected void cullingGoesByTheOrderSeenInTheTarget() {
        Console console = console();
        each(
                List.of(Cull.values()),
                cull -> each(
                        List.of(Winding.values()),
                        front -> each(List.of(false, true), flipped -> {
                            Surface target = console.blank(Format.R8_UNORM, 4, 2);
                            console.recorder.cull(cull, front);
                            console.recorder.viewport(0, flipped ? 2 : 0, 4, flipped ? -2 : 2, 0, 1);
                            console.paint(target, new Rect(0, 0, 2, 2), 1, 1, 1, 1);
                            console.paint(target, new Rect(4, 0, -2, 2), 1, 1, 1, 1);
                            console.expect(cull + " " + front + ", flipped " + flipped, target, (x, y) -> {
                                Winding seen = (x < 2) != flipped ? Winding.CLOCKWISE : Winding.COUNTER_CLOCKWISE;
                                return Pixels.of(cull == (seen == front ? Cull.FRONT : Cull.BACK) ? 0 : 1);
                            });
                        })));
    }
}
