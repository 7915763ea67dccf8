package dev.drawbridge.examples.psp.draw;

import dev.drawbridge.Recorder;
import dev.drawbridge.Rect;
import dev.drawbridge.examples.psp.chip.Draw;
import dev.drawbridge.examples.psp.chip.PspMemory;
import dev.drawbridge.examples.psp.chip.Registers;
import dev.drawbridge.examples.psp.shader.Programs;
import dev.drawbridge.examples.psp.shader.Uniforms;
import dev.drawbridge.examples.psp.workaround.TargetSizes;

/** Makes one draw of the library from each draw of the GE. */
public final class Painter {
    private final Targets targets;
    private final PixelStage pixels;
    private final Textures textures;
    private final Geometry geometry;
    private final Uniforms uniforms;
    private final Programs programs;
    private final Recorder recorder;
    private int boundFeatures = -1;

    public Painter(PspMemory memory, Registers registers, Recorder recorder, Programs programs, TargetSizes sizes) {
        this.recorder = recorder;
        this.programs = programs;
        Rect viewport = programs.viewport();
        recorder.resetState();
        recorder.viewport(viewport.x(), viewport.y(), viewport.width(), viewport.height(), 0, 1);
        recorder.depthClamp(true);
        uniforms = new Uniforms(registers, recorder);
        targets = new Targets(registers, recorder, sizes);
        pixels = new PixelStage(registers, recorder, targets);
        textures = new Textures(memory, registers, recorder, sizes);
        geometry = new Geometry(memory, registers, recorder, uniforms);
    }

    public void loadPalette(int blocks) {
        textures.loadPalette(blocks);
    }

    public void paint(Draw draw) {
        if (targets.bindColor()) {
            int features = geometry.bind(draw) | pixels.bind(draw) | textures.bind();
            if (features != boundFeatures) {
                recorder.program(programs.with(features));
                boundFeatures = features;
            }
            uniforms.bind(features);
            geometry.draw(draw);
        }
    }
}
