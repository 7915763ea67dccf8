package dev.drawbridge.engine;

import dev.drawbridge.coherence.MirrorWindow;
import dev.drawbridge.coherence.QuietSpell;
import dev.drawbridge.plan.DrawCall;
import dev.drawbridge.plan.PassPipelines;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.PlanMark;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.plan.StreakWriter;
import dev.drawbridge.shader.OwnPixelSource;
import dev.drawbridge.spi.Bindings;
import dev.drawbridge.spi.BufferBinding;
import dev.drawbridge.spi.Draw;
import dev.drawbridge.spi.PipelineState;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Slots;
import dev.drawbridge.spi.device.Topology;
import java.util.HashMap;
import java.util.Map;

/**
 * The commonest draws of a {@link Streak}. One is like the draw before it but for its range of one stream, its surfaces, its
 * pipeline and what it pushes, and finds all that ready: its vertices clean in the buffer that is bound, its surfaces among
 * those sampled, and its shaders compiled. So it makes nothing on the device, and never waits.
 */
final class Repeats {
    private static final int NO_SLOT = -1;

    private final QuietSpell spell;
    private final StreakWriter writer;
    private final SampledSurfaces sampled;
    private final PlanMark mark;
    private final MirrorWindow window = new MirrorWindow();

    private final Map<Intake, Integer> intakeNumbers = new HashMap<>();

    private int intakeNumber;
    private Topology topology = Topology.TRIANGLES;
    /** The {@link DrawSetup#id} of the last draw. */
    private long setupId;

    private ShaderInterface program = new ShaderInterface();
    private int pushedSlot;
    private int textureTraits;
    private long reach;
    private int streamSlot;
    private int strideBytes;
    private int firstByte;
    private int elementBytes;
    /** The guest address that the stream would have if it began where the buffer is bound. */
    private long boundAddress;

    Repeats(Plan plan, QuietSpell spell, SampledSurfaces sampled) {
        this.spell = spell;
        this.sampled = sampled;
        writer = plan.streak;
        mark = new PlanMark(plan);
    }

    void forbid() {
        mark.clear();
    }

    /** Comes after a draw of the streak, which others may then repeat. */
    void allowAfter(Draw draw, DrawSetup setup, Geometry geometry, StreakBindings bindings) {
        DrawCall call = geometry.call;
        StreamLayout layout = setup.plainStream;
        if (layout == null || call.indexType != null) {
            return;
        }
        BufferBinding stream = draw.streams[layout.stream];
        Slice vertices = call.streams[layout.stream];
        if (stream.inline != null || !window.openAround(stream.span, vertices, spell)) {
            return;
        }
        if (setup.intakeNumber == 0) {
            setup.intakeNumber =
                    intakeNumbers.computeIfAbsent(Intake.of(setup, layout), unused -> intakeNumbers.size() + 1);
        }
        if (intakeNumber != setup.intakeNumber || topology != geometry.topology()) {
            intakeNumber = setup.intakeNumber;
            topology = geometry.topology();
            program = setup.program.shaders;
        }
        setupId = setup.id;
        pushedSlot = bindings.pushesUniforms ? setup.pushableSlot : NO_SLOT;
        textureTraits = bindings.textureTraits;
        reach = bindings.reach;
        streamSlot = layout.stream;
        strideBytes = layout.strideBytes;
        firstByte = layout.guestFirstByte;
        elementBytes = layout.guestElementBytes;
        boundAddress =
                stream.address + (long) (draw.first - writer.prepareRepeats(call, vertices.buffer())) * strideBytes;
        mark.set();
    }

    boolean take(Draw draw, PipelineState state, int first, int count) {
        if (!(state.engineState instanceof DrawSetup setup)
                || setup.intakeNumber != intakeNumber
                || !mark.holds()
                || !writer.canRepeat(draw.dynamic)
                || !spell.lasts()) {
            return false;
        }
        BufferBinding stream = draw.streams[streamSlot];
        long offset = (long) first * strideBytes + firstByte;
        long bytes = (count - 1L) * strideBytes + elementBytes;
        long address = stream.address + offset;
        boolean inBinding = stream.inline == null
                && offset + bytes <= stream.sizeBytes
                && Long.compareUnsigned(address, offset) >= 0;
        if (!inBinding || !window.isClean(address, bytes)) {
            return false;
        }
        int distance = (int) (address - firstByte - boundAddress);
        int firstBound = distance / strideBytes;
        if (distance < 0 || firstBound * strideBytes != distance || !writeBindings(draw.bindings)) {
            return false;
        }
        if (setup.id != setupId && !writePipelines(setup)) {
            return false;
        }
        writer.repeat(firstBound, count, window.bufferOffset(address), bytes);
        return true;
    }

    private boolean writePipelines(DrawSetup setup) {
        PassPipelines pipelines =
                setup.knownPipelines(topology, false, textureTraits, OwnPixelSource.ATTACHMENT, pushedSlot != NO_SLOT);
        if (pipelines == null) {
            return false;
        }
        setupId = setup.id;
        writer.pipelines(pipelines);
        return true;
    }

    private boolean writeBindings(Bindings bindings) {
        if ((bindings.changedStorage & bindings.storageMask) != 0) {
            return false;
        }
        for (int rest = bindings.changedTextures & bindings.textureMask; rest != 0; rest = Slots.rest(rest)) {
            int slot = Slots.first(rest);
            SampledSurfaces.Entry entry = sampled.find(bindings.textures[slot], program, slot);
            if (entry == null || entry.traitsWith(textureTraits, slot, reach) != textureTraits) {
                return false;
            }
            entry.bind(slot, writer);
        }
        if ((bindings.changedUniforms & bindings.uniformMask) != 0) {
            if (pushedSlot == NO_SLOT || bindings.uniforms[pushedSlot].inline == null) {
                return false;
            }
            writer.pushUniforms(bindings.uniforms[pushedSlot], program.uniformBytes[pushedSlot]);
        }
        if (program.pushConstantBytes != 0) {
            writer.pushConstants(bindings, program.pushConstantBytes / Long.BYTES);
        }
        return true;
    }
}
