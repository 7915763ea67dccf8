package dev.drawbridge.bench.scene;

import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.sin;

import dev.drawbridge.Drawbridge;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.memory.GuestMemory;
import org.jspecify.annotations.Nullable;

/**
 * A sunflower of 2,000 small draws a frame, built at 8 addresses that are rewritten in turn, and 4 large rings from one
 * more. No draw hides another, so one that read another's vertices leaves a hole.
 */
final class VertexRewrite implements Scene {
    private static final int SIDE = 512;
    private static final double CENTRE = SIDE / 2.0;
    private static final int SEEDS = 2000;
    private static final int SEED_CORNERS = 6;
    private static final int SEED_BUFFERS = 8;
    private static final int RINGS = 4;
    private static final int RING_SEGMENTS = 512;
    private static final int RING_BUFFER = 4096;
    private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

    private final Recorder recorder;
    private final Screen screen;
    private final Scratch scratch;
    private final Program program;
    private final double[] cornerX = new double[SEED_CORNERS];
    private final double[] cornerY = new double[SEED_CORNERS];

    VertexRewrite(GuestMemory memory, Drawbridge bridge, @Nullable Runnable timedEnd) {
        recorder = bridge.recorder();
        screen = new Screen(memory, bridge, SIDE, SIDE, timedEnd);
        scratch = new Scratch(memory, recorder);
        program = new Glsl(bridge, "vertex-rewrite.glsl").program("PLACE", "PAINT");
        for (int corner = 0; corner < SEED_CORNERS; corner++) {
            cornerX[corner] = 3.7 * cos(2 * Math.PI * corner / SEED_CORNERS);
            cornerY[corner] = 3.7 * sin(2 * Math.PI * corner / SEED_CORNERS);
        }
    }

    @Override
    public void recordFrame(int frame) {
        recorder.colorTarget(0, screen.surface());
        recorder.clearColor(0, 16, 16, 28, 255);
        recorder.program(program);
        recorder.vertexLayout(Scratch.LAYOUT);
        for (int seed = 0; seed < SEEDS; seed++) {
            if (seed % (SEEDS / RINGS) == 0) {
                drawRing(seed / (SEEDS / RINGS), frame);
            }
            drawSeed(seed, frame);
        }
        screen.endFrame();
    }

    @Override
    public Picture picture() {
        return screen.picture();
    }

    private void drawSeed(int seed, int frame) {
        double radius = 4.8 * Math.sqrt(seed + 0.5);
        double angle = seed * GOLDEN_ANGLE + frame * 0.01;
        double x = CENTRE + radius * cos(angle);
        double y = CENTRE + radius * sin(angle);
        int color = Colors.hue(seed % 34 / 34.0 + frame * 0.02);
        scratch.moveTo(seed % SEED_BUFFERS * SEED_CORNERS);
        for (int corner = 0; corner < SEED_CORNERS; corner++) {
            scratch.vertex(x + cornerX[corner], y + cornerY[corner], Colors.mix(color, 0, corner * 0.07));
        }
        scratch.draw(Primitive.TRIANGLE_FAN);
    }

    private void drawRing(int ring, int frame) {
        scratch.moveTo(RING_BUFFER);
        for (int segment = 0; segment <= RING_SEGMENTS; segment++) {
            double turns = (double) segment / RING_SEGMENTS;
            double x = cos(2 * Math.PI * turns);
            double y = sin(2 * Math.PI * turns);
            double radius = 224 + 8 * ring + 2 * sin(48 * Math.PI * turns + frame * 0.3);
            int color = Colors.hue(turns + ring * 0.1);
            scratch.vertex(CENTRE + radius * x, CENTRE + radius * y, color);
            scratch.vertex(CENTRE + (radius + 4) * x, CENTRE + (radius + 4) * y, color);
        }
        scratch.draw(Primitive.TRIANGLE_STRIP);
    }
}
