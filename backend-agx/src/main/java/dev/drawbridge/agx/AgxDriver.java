package dev.drawbridge.agx;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * What only a shader compiler and the kernel can do.
 *
 * <p>Every method but {@link #await} is called under the device's lock, and must not call back into the device. Arguments
 * are reused: copy what you keep. Work is described when it is recorded, and runs once it is {@linkplain #submit
 * submitted}. The driver maps guest memory for the GPU itself, and its shaders touch nothing but their bindings and data
 * that the GPU never writes.
 */
public interface AgxDriver extends AutoCloseable {

    /** Memory that the CPU writes through {@code bytes} and the GPU reads at {@code address}, a multiple of 128. */
    record Block(long address, ByteBuffer bytes) {}

    /**
     * What the kernel offers.
     *
     * @param commandsPerSubmit its limit on render and compute commands in one submit
     * @param timestampHandle a timestamp object, not 0, for 4,096 values of 8 bytes that are zero at first
     * @param timestampAddress where the GPU reads those
     */
    record Queue(int commandsPerSubmit, int timestampHandle, long timestampAddress, double tickNanos) {}

    /** The fields of {@code drm_asahi_cmd_compute} that only the driver knows: its sampler heap, and the helper program that hands out scratch. */
    record ComputeState(long samplerHeap, int samplerCount, int helperBinary, int helperConfig, long helperData) {
        public static final ComputeState NONE = new ComputeState(0, 0, 0, 0, 0);
    }

    /** Allocates memory for streams and inline data, until the driver is closed. */
    Block allocate(int sizeBytes);

    /** Allocates memory that only the GPU touches, until the driver is closed, and returns its address. */
    long allocateScratch(long sizeBytes);

    /** Called once, when the device opens. */
    Queue queue();

    /**
     * Compiles one compute shader, or a vertex and a fragment shader, and returns any number that names the program. One
     * list is empty. GLSL comes without the prelude.
     */
    long compile(List<String> glsl, List<int[]> spirv);

    /** Frees a program whose work is complete. */
    void release(long program);

    /** Describes a launch that runs work groups of a program. */
    void dispatch(long program, List<AgxBinding> bindings, int groupsX, int groupsY, int groupsZ, AgxLaunch launch);

    /** Called as each stream is handed to the kernel. It must serve every launch described so far. */
    default ComputeState computeState() {
        return ComputeState.NONE;
    }

    /** Describes a launch that copies between bindings of one size and any alignment, which do not overlap. */
    void copy(AgxBinding source, AgxBinding destination, AgxLaunch launch);

    /** Describes a launch that repeats a little-endian pattern. */
    void fill(AgxBinding destination, int pattern, AgxLaunch launch);

    /** Adds a draw to the render pass being built, or starts one. It may bring targets that the pass did not have. */
    void draw(long program, List<AgxBinding> bindings, AgxDraw draw);

    /**
     * Adds a clear to the render pass being built, or starts one.
     *
     * @param rectangle x, y, width and height
     * @param aspects 1 for colour, 2 for depth or 4 for stencil
     * @param value four channels, as integers or the bits of floats by the format; or depth's bits, then stencil
     */
    void clear(AgxBinding target, int[] rectangle, int aspects, int[] value);

    /** Ends the render pass, and puts its {@code drm_asahi_cmd_render} in the buffer: a multiple of 8 bytes. */
    void endPass(ByteBuffer payload);

    /** Submits a command buffer, from its position to its limit, to the one queue. Submits count from 1. */
    void submit(ByteBuffer commands);

    /** Waits until a submit and all before it are complete; false on time-out. Called from any thread, with no lock. */
    boolean await(long submit, long timeoutNanos);

    /** Frees everything; no work is running. */
    @Override
    void close();
}
