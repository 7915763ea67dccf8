package dev.drawbridge.agx;

import dev.drawbridge.Access;
import dev.drawbridge.Backend;
import dev.drawbridge.Counter;
import dev.drawbridge.Drawbridge;
import dev.drawbridge.Format;
import dev.drawbridge.Options;
import dev.drawbridge.Primitive;
import dev.drawbridge.Program;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.agx.codec.Chip;
import dev.drawbridge.memory.Backing;
import dev.drawbridge.memory.GuestMemory;
import dev.drawbridge.memory.MappingKind;
import java.util.function.Function;

/** A device on a tapped dry run, with one pool of fenced memory and one unrelated backing. */
public final class Rig implements AutoCloseable {
    public static final int WEAK = 0x60000160;
    public static final int STRONG = 0x60001560;
    public static final int MEMORY = 0x6000157c;

    public static final int PAGE = 1024;
    public static final int POOL_BYTES = 8 * PAGE;
    public static final long PLAIN = 0x10_0000;
    public static final long ALIAS = 0x20_0000;
    public static final long OTHER = 0x30_0000;

    public final GuestMemory memory = GuestMemory.create();
    public final Backing pool = Backing.of(new byte[POOL_BYTES]);
    public final Backing other = Backing.of(new byte[POOL_BYTES]);
    public final TappedRun run;
    public final Drawbridge gpu;
    public final Recorder recorder;

    private final Program compute;
    private final Program graphics;

    public Rig(Chip chip) {
        this(chip, Options.DEFAULTS);
    }

    public Rig(Chip chip, Options options) {
        this(chip, options, new TappedRun(chip, 1, 6), backend -> backend);
    }

    public Rig(Chip chip, Options options, TappedRun run, Function<AgxBackend, Backend> adapt) {
        this.run = run;
        memory.map(PLAIN, pool, 0, POOL_BYTES, MappingKind.FENCED);
        memory.map(OTHER, other, 0, POOL_BYTES, MappingKind.FENCED);
        Backend backend =
                adapt.apply(AgxBackend.create().withChip(chip.toString()).withDriver(run));
        gpu = Drawbridge.builder(memory).backend(backend).options(options).open();
        recorder = gpu.recorder();
        compute = gpu.computeProgram("");
        graphics = gpu.program("", "");
    }

    /** Maps the pool a second time. */
    public void alias() {
        memory.map(ALIAS, pool, 0, POOL_BYTES, MappingKind.FENCED);
    }

    /** Returns a surface that fills a page. */
    public static Surface page(long address) {
        return Surface.of(address, Format.R32_UINT, 16, 16);
    }

    /** Dispatches with what is bound, and then unbinds it. */
    public void dispatch() {
        recorder.program(compute);
        recorder.dispatch(1, 1, 1);
        recorder.resetState();
    }

    public void dispatchOver(long address, long sizeBytes, Access access) {
        recorder.storage(0, address, sizeBytes, access);
        dispatch();
    }

    /** Draws with what is bound, and then unbinds it. */
    public void draw(Surface target) {
        recorder.program(graphics);
        recorder.colorTarget(0, target);
        recorder.draw(Primitive.TRIANGLES, 0, 3);
        recorder.resetState();
    }

    public void drawIndexed(Surface target) {
        recorder.program(graphics);
        recorder.colorTarget(0, target);
        recorder.drawIndexed(Primitive.TRIANGLES, 0, 3, 0);
        recorder.resetState();
    }

    public void drawTextured(long target, long texture) {
        recorder.texture(0, page(texture), Sampler.NEAREST);
        draw(page(target));
    }

    public void clear(long target) {
        recorder.colorTarget(0, page(target));
        recorder.clearColor(0, 1, 0, 0, 0);
        recorder.resetState();
    }

    /** Runs all that was recorded, and returns a total. */
    public long finish(Counter counter) {
        gpu.await(recorder.submit());
        return gpu.totals().get(counter);
    }

    @Override
    public void close() {
        gpu.close();
    }
}
