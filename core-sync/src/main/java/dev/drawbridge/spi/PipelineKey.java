package dev.drawbridge.spi;

import dev.drawbridge.BadCommandException;
import dev.drawbridge.Blend;
import dev.drawbridge.Cull;
import dev.drawbridge.DepthStencil;
import dev.drawbridge.LogicOp;
import dev.drawbridge.PolygonMode;
import dev.drawbridge.Winding;
import dev.drawbridge.format.Limits;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The fixed-function state of a draw, packed. The recorder edits one to look its pipelines up. Pipelines, the disk cache and
 * captures all read a {@link #copy}, which nobody changes. Each setter says whether it made a change.
 */
@SuppressWarnings("EnumOrdinal") // The enums are released API, so their order is fixed.
public final class PipelineKey {
    // The first bit of each field.
    private static final int BLENDS = 0;
    private static final int TESTS = BLENDS + Limits.COLOR_SLOTS * Integer.SIZE;
    private static final int CULL = TESTS + Long.SIZE;
    private static final int FRONT = CULL + Byte.SIZE;
    private static final int DEPTH_CLAMP = FRONT + Byte.SIZE;
    private static final int LOGIC_OP = DEPTH_CLAMP + Byte.SIZE;
    private static final int LAST_PROVOKES = LOGIC_OP + Byte.SIZE;
    private static final int ALPHA_STENCIL = LAST_PROVOKES + Byte.SIZE;
    private static final int SCALES_LINES = ALPHA_STENCIL + Byte.SIZE;
    private static final int ALPHA_TO_COVERAGE = SCALES_LINES + Byte.SIZE;
    private static final int POLYGON_MODE = ALPHA_TO_COVERAGE + Byte.SIZE;
    private static final int LINE_WIDTH = POLYGON_MODE + Byte.SIZE;
    private static final int BITS = LINE_WIDTH + Short.SIZE;

    private static final float WIDTH_STEPS = 16;

    private static final Cull[] CULLS = Cull.values();
    private static final Winding[] WINDINGS = Winding.values();
    private static final PolygonMode[] POLYGON_MODES = PolygonMode.values();
    private static final LogicOp[] LOGIC_OPS = LogicOp.values();

    private final PackedFields fields;

    /** Unpacked when first asked for, so that asking again allocates nothing. */
    private final @Nullable Blend[] blends = new Blend[Limits.COLOR_SLOTS];

    private @Nullable DepthStencil tests;

    public PipelineKey() {
        this(new PackedFields(BITS));
        reset();
    }

    private PipelineKey(PackedFields fields) {
        this.fields = fields;
    }

    /** Sets the state that a recorder has at first. */
    public void reset() {
        for (int slot = 0; slot < Limits.COLOR_SLOTS; slot++) {
            blend(slot, Blend.OFF);
        }
        depthStencil(DepthStencil.OFF);
        cull(Cull.NONE, Winding.COUNTER_CLOCKWISE);
        depthClamp(false);
        lastProvokes(false);
        logicOp(LogicOp.COPY);
        alphaStencilBits(0);
        alphaToCoverage(false);
        polygonMode(PolygonMode.FILL);
        lineWidth(1);
    }

    public PipelineKey copy() {
        return new PipelineKey(fields.copy());
    }

    public boolean blend(int slot, Blend blend) {
        blends[slot] = null;
        return fields.set(BLENDS + slot * Integer.SIZE, Integer.SIZE, PackedValues.of(blend));
    }

    public Blend blend(int slot) {
        Blend blend = blends[slot];
        if (blend == null) {
            blend = PackedValues.blend(fields.get(BLENDS + slot * Integer.SIZE, Integer.SIZE));
            blends[slot] = blend;
        }
        return blend;
    }

    public boolean depthStencil(DepthStencil next) {
        tests = null;
        return fields.set(TESTS, Long.SIZE, PackedValues.of(next));
    }

    public DepthStencil depthStencil() {
        DepthStencil known = tests;
        if (known == null) {
            known = PackedValues.depthStencil(fields.get(TESTS, Long.SIZE));
            tests = known;
        }
        return known;
    }

    public boolean cull(Cull cull, Winding front) {
        return fields.set(CULL, 2 * Byte.SIZE, cull.ordinal() | front.ordinal() << Byte.SIZE);
    }

    public Cull cull() {
        return CULLS[(int) fields.get(CULL, Byte.SIZE)];
    }

    public Winding front() {
        return WINDINGS[(int) fields.get(FRONT, Byte.SIZE)];
    }

    public boolean depthClamp(boolean clamps) {
        return fields.set(DEPTH_CLAMP, Byte.SIZE, clamps ? 1 : 0);
    }

    public boolean depthClamp() {
        return fields.get(DEPTH_CLAMP, Byte.SIZE) != 0;
    }

    public boolean lastProvokes(boolean last) {
        return fields.set(LAST_PROVOKES, Byte.SIZE, last ? 1 : 0);
    }

    /** Says whether flat attributes come from a primitive's last vertex. */
    public boolean lastProvokes() {
        return fields.get(LAST_PROVOKES, Byte.SIZE) != 0;
    }

    public boolean logicOp(LogicOp op) {
        return fields.set(LOGIC_OP, Byte.SIZE, op.ordinal());
    }

    public LogicOp logicOp() {
        return LOGIC_OPS[(int) fields.get(LOGIC_OP, Byte.SIZE)];
    }

    public boolean alphaStencilBits(int bits) {
        return fields.set(ALPHA_STENCIL, Byte.SIZE, bits);
    }

    /** Returns how many bits of colour target 0 are the stencil; 0 where that is the depth target's, as it always is for a device. */
    public int alphaStencilBits() {
        return (int) fields.get(ALPHA_STENCIL, Byte.SIZE);
    }

    public boolean scalesLines(boolean scales) {
        return fields.set(SCALES_LINES, Byte.SIZE, scales ? 1 : 0);
    }

    /** Says whether the width of lines is multiplied by the render scale. Only a device's key has it set. */
    public boolean scalesLines() {
        return fields.get(SCALES_LINES, Byte.SIZE) != 0;
    }

    public boolean alphaToCoverage(boolean enabled) {
        return fields.set(ALPHA_TO_COVERAGE, Byte.SIZE, enabled ? 1 : 0);
    }

    public boolean alphaToCoverage() {
        return fields.get(ALPHA_TO_COVERAGE, Byte.SIZE) != 0;
    }

    public boolean polygonMode(PolygonMode mode) {
        return fields.set(POLYGON_MODE, Byte.SIZE, mode.ordinal());
    }

    public PolygonMode polygonMode() {
        return POLYGON_MODES[(int) fields.get(POLYGON_MODE, Byte.SIZE)];
    }

    public boolean lineWidth(float pixels) {
        if (!(pixels >= 1 / WIDTH_STEPS && pixels <= 0xFF)) {
            throw new BadCommandException("line width %s is not from 1/16 to 255".formatted(pixels));
        }
        return fields.set(LINE_WIDTH, Short.SIZE, Math.round(pixels * WIDTH_STEPS));
    }

    public float lineWidth() {
        return (int) fields.get(LINE_WIDTH, Short.SIZE) / WIDTH_STEPS;
    }

    /** Says whether another has the same depth and stencil tests and the same culling. */
    public boolean testsAs(PipelineKey other) {
        return fields.get(TESTS, Long.SIZE) == other.fields.get(TESTS, Long.SIZE)
                && fields.get(CULL, 2 * Byte.SIZE) == other.fields.get(CULL, 2 * Byte.SIZE);
    }

    /** Copies the fields that {@link #testsAs} compares. */
    public void takeTests(PipelineKey other) {
        tests = null;
        fields.set(TESTS, Long.SIZE, other.fields.get(TESTS, Long.SIZE));
        fields.set(CULL, 2 * Byte.SIZE, other.fields.get(CULL, 2 * Byte.SIZE));
    }

    public void write(DataOutput out) throws IOException {
        for (int bit = 0; bit < BITS; bit += Long.SIZE) {
            out.writeLong(fields.get(bit, Long.SIZE));
        }
    }

    /** Throws {@link IllegalArgumentException} for a value that the API does not have. */
    public static PipelineKey read(DataInput in) throws IOException {
        PipelineKey key = new PipelineKey();
        for (int bit = 0; bit < BITS; bit += Long.SIZE) {
            key.fields.set(bit, Long.SIZE, in.readLong());
        }
        try {
            for (int slot = 0; slot < Limits.COLOR_SLOTS; slot++) {
                key.blend(slot, key.blend(slot));
            }
            key.depthStencil(key.depthStencil());
            key.cull(key.cull(), key.front());
            key.logicOp(key.logicOp());
            key.polygonMode(key.polygonMode());
            key.lineWidth(key.lineWidth());
        } catch (IndexOutOfBoundsException unknown) {
            throw new IllegalArgumentException("a pipeline key holds an unknown value", unknown);
        }
        return key;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PipelineKey that && fields.equals(that.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }
}
