package dev.drawbridge.agx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drawbridge.Access;
import dev.drawbridge.BadCommandException;
import dev.drawbridge.Compare;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.Format;
import dev.drawbridge.Recorder;
import dev.drawbridge.Sampler;
import dev.drawbridge.Surface;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.memory.MappingKind;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;

/**
 * Records a seeded program of every kind of command on a few pages, which a sparse window shows a second time and rebinds
 * as it goes. Barriers stand at random, so nothing depends on them. At the end the host reads everything.
 */
final class GeneratedProgram {
    private static final int COMMANDS = 24;
    private static final int PAGES = 4;
    private static final int LINE = 128;

    private record Bytes(long address, int size) {}

    private final Rig rig;
    private final Recorder recorder;
    private final SplittableRandom random;
    private final boolean onlyListed;
    private final boolean[] bound = new boolean[PAGES];
    private final long[] offsets = new long[PAGES];

    /** A program that is not only listed also has regions, ordered mappings and views that are not aligned. */
    GeneratedProgram(Rig rig, long seed, boolean onlyListed) {
        this.rig = rig;
        this.recorder = rig.recorder;
        this.random = new SplittableRandom(seed);
        this.onlyListed = onlyListed;
    }

    void run() {
        recorder.signalEvent(0);
        for (int slot = random.nextInt(PAGES + 1); slot < PAGES; slot++) {
            rebind(slot);
        }
        for (int i = 0; i < COMMANDS; i++) {
            try {
                if (random.nextInt(5) < 3) {
                    work();
                } else {
                    control();
                }
            } catch (BadCommandException refused) {
                assertThat(refused).hasMessageContaining("same command writes at another address");
                recorder.resetState();
            }
        }
        recorder.hostReadBarrier(Rig.OTHER, Rig.POOL_BYTES);
        rig.memory.acquire(Rig.PLAIN, Rig.POOL_BYTES);
        rig.gpu.await(recorder.submit());
    }

    private void work() {
        Bytes bytes = bytes();
        switch (random.nextInt(onlyListed ? 10 : 11)) {
            case 0 -> recorder.fill(bytes.address, bytes.size, 7);
            case 1 -> recorder.upload(bytes.address, ByteBuffer.allocate(bytes.size));
            case 2, 3 -> recorder.copy(bytes.address, page() + bytes.address % Rig.PAGE, bytes.size);
            case 4, 5 -> {
                bindShaderInput(bytes(), true);
                rig.dispatchOver(bytes.address, bytes.size, random.nextInt(3) == 0 ? Access.READ : Access.READ_WRITE);
            }
            case 6, 7 -> draw();
            case 8 -> rig.clear(page());
            case 9 -> recorder.copyQueries(random.nextInt(2), 2, page());
            default -> {
                boolean onPool = random.nextBoolean();
                recorder.region(0, onPool ? Rig.PLAIN : Rig.OTHER, PAGES * Rig.PAGE);
                if (random.nextBoolean()) {
                    rig.dispatch();
                } else {
                    rig.draw(Rig.page(onPool ? Rig.OTHER : Rig.PLAIN));
                }
            }
        }
    }

    private void draw() {
        long target = page();
        long depth = random.nextInt(6) == 0 ? page() : target;
        if (depth != target) {
            recorder.depthTarget(Surface.of(depth, Format.D32_FLOAT, 16, 16));
            recorder.depthStencil(DepthStencil.depth(Compare.LESS, random.nextBoolean()));
        }
        if (random.nextInt(4) == 0) {
            recorder.vertexLayout(VertexLayout.of(VertexFormat.FLOAT32_2));
            recorder.vertices(0, page(), 64);
        }
        Bytes bytes = bytes();
        bindShaderInput(bytes, !isNear(bytes.address, target) && !isNear(bytes.address, depth));
        rig.draw(
                random.nextInt(8) == 0
                        ? Surface.of(target, Format.R32_UINT, 16, 8).withPitch(LINE)
                        : Rig.page(target));
    }

    /** A shader that stores to its draw's own target races with it, which is outside the contract. */
    private boolean isNear(long address, long target) {
        return Math.abs(memoryOf(address - address % Rig.PAGE) - memoryOf(target)) < Rig.PAGE;
    }

    private long memoryOf(long page) {
        return page >= Rig.ALIAS && page < Rig.OTHER ? Rig.PLAIN + offsets[(int) (page - Rig.ALIAS) / Rig.PAGE] : page;
    }

    private void bindShaderInput(Bytes bytes, boolean mayWrite) {
        switch (random.nextInt(8)) {
            case 0, 1, 2 -> recorder.texture(0, Rig.page(page()), Sampler.NEAREST);
            case 3 -> recorder.uniforms(0, bytes.address, bytes.size);
            case 4 -> recorder.storage(1, bytes.address, bytes.size, Access.READ);
            case 5 -> recorder.storage(1, bytes.address, bytes.size, mayWrite ? Access.READ_WRITE : Access.READ);
            default -> recorder.uniforms(0, ByteBuffer.allocate(16));
        }
    }

    private void control() {
        Bytes bytes = bytes();
        switch (random.nextInt(12)) {
            case 0, 1 -> recorder.barrier();
            case 2 -> recorder.signalEvent(0);
            case 3 -> recorder.waitEvent(0);
            case 4 -> recorder.timestamp(random.nextInt(3));
            case 5 -> recorder.endCommandBuffer();
            case 6 -> recorder.submit();
            case 7 -> rig.gpu.await(recorder.submit());
            case 8 -> recorder.hostReadBarrier(bytes.address, bytes.size);
            case 9 -> rig.memory.acquire(bytes.address, bytes.size);
            default -> rebind(random.nextInt(PAGES));
        }
    }

    private void rebind(int slot) {
        long address = Rig.ALIAS + (long) slot * Rig.PAGE;
        if (bound[slot]) {
            rig.memory.unmap(address, Rig.PAGE);
        }
        bound[slot] = !bound[slot] || random.nextInt(4) != 0;
        if (bound[slot]) {
            long skew = !onlyListed && random.nextInt(8) == 0 ? random.nextInt(LINE) : 0;
            MappingKind kind = !onlyListed && random.nextInt(4) == 0 ? MappingKind.ORDERED : MappingKind.FENCED;
            offsets[slot] = (long) random.nextInt(PAGES) * Rig.PAGE + skew;
            rig.memory.map(address, rig.pool, offsets[slot], Rig.PAGE, kind);
        }
    }

    private long page() {
        int slot = random.nextInt(PAGES);
        int window = random.nextInt(5);
        return (window == 0 ? Rig.OTHER : window <= 2 && bound[slot] ? Rig.ALIAS : Rig.PLAIN) + (long) slot * Rig.PAGE;
    }

    /** One range in four starts and ends at any byte. */
    private Bytes bytes() {
        int unit = random.nextInt(4) == 0 ? 1 : LINE;
        int start = random.nextInt(Rig.PAGE / unit);
        return new Bytes(page() + (long) start * unit, random.nextInt(1, Rig.PAGE / unit - start + 1) * unit);
    }
}
