package dev.drawbridge.capture;

import dev.drawbridge.Decision.Kind;
import dev.drawbridge.spi.Cause;
import org.jspecify.annotations.Nullable;

/** The words for each of the planner's causes. */
final class Reasons {
    record Reason(Kind kind, String cause, String advice) {}

    private static final String DELAY_READ =
            "Acquire only what the CPU reads; or record a hostReadBarrier early and await its ticket later.";
    private static final String PROMISE_RANGE =
            "Promise the draw's vertexRange, and use 16- or 32-bit indices with lists or strips whose first vertex provokes.";
    private static final String ONE_KIND =
            "Use these bytes through fenced mappings only, or through ordered ones only.";

    private Reasons() {}

    /** Says whether copies on the GPU follow the note of a cause; a pass that ends for one of them ends for that cause. */
    static boolean plansCopies(Cause cause) {
        return switch (cause) {
            case ORDERED_COPY,
                    LARGE_VERSION,
                    MIXED_COPY,
                    GATHERED_BINDING,
                    EXPANDED_RECTANGLES,
                    REPACKED_VERTICES,
                    SWAPPED_BYTES,
                    SHORT_UNIFORMS,
                    ISOLATED_STORAGE,
                    SURFACE_LOAD,
                    TEXTURE_LOAD,
                    PALETTE_LOOKUP,
                    SURFACE_VIEW,
                    SURFACE_FLUSH,
                    SAVED_SAMPLES,
                    MULTISAMPLE_LOAD,
                    MULTISAMPLE_STORE,
                    TEXTURE_SNAPSHOT,
                    OWN_PIXEL_SNAPSHOT,
                    FETCH -> true;
            default -> false;
        };
    }

    static boolean leadsToSubmit(Cause cause) {
        return cause == Cause.FULL_BATCH || cause == Cause.FETCH || cause == Cause.IN_PLACE_WAIT;
    }

    /** Words a cause, given the earlier one that led to it, or itself. Null means that it is no cost of its own. */
    static @Nullable Reason of(Cause cause, Cause behind, Tag command) {
        return switch (cause) {
            case OTHER_TARGETS ->
                passBreak("the targets or their size changed", "Keep the draws to one set of targets together.");
            case SAMPLED_ATTACHMENT ->
                passBreak(
                        "a draw samples a target of the open pass, which cannot be read in place",
                        "Read it with dbOwnPixel if the same pixel will do, or finish drawing to it first.");
            case DRAW_CONFLICT ->
                passBreak(
                        "a draw or clear uses what the open pass wrote, or writes what it read",
                        "Promise bounds and readsWithin if the texels differ; otherwise group the writes before the reads.");
            case TRANSFER_CONFLICT -> conflict(behind, command);
            case NO_HOISTING -> passBreak("a copy or dispatch came with hoisting off", "Turn the option hoisting on.");
            case TIMESTAMP ->
                passBreak("a timestamp came with trailing off", "Turn the options hoisting and trailing on.");
            case OCCLUSION_COUNTS ->
                passBreak(
                        "the 1,024 occlusion counters ran out, or were copied with trailing off",
                        "Keep the draws of each query together.");
            case QUERY_RESULTS ->
                passBreak("a draw uses a copy of the open pass's own queries", "Use query results in a later pass.");
            case LARGE_VERSION ->
                copy(
                        "a binding keeps being rewritten while the open pass reads it, and got its own copy",
                        "This saves a pass. To avoid it, write new data to new addresses.");
            case REGION_BARRIER ->
                passBreak(
                        "a barrier next to a command with a region is honoured in full",
                        "Bind the bytes as storage where the range is known.");
            case SUBMIT -> submit(behind, command);
            case PRIVATE_VERSION ->
                copy(
                        "a small binding was rewritten while earlier commands still need it, and got its own copy",
                        "This is cheap. To avoid it, write new data to new addresses.");
            case STREAMED_COPY ->
                copy(
                        "a small binding lies in a page that the guest keeps rewriting, and got its own copy",
                        "This is the cheapest way for data that is new each time. Keep data that lasts in other pages.");
            case ORDERED_COPY ->
                copy(
                        "a binding was rewritten while earlier commands still need it, and is copied in order",
                        "Write new data to new addresses, pass it inline, or raise privateVersionVertices and privateVersionBytes.");
            case MIXED_COPY ->
                copy(
                        "the CPU rewrote part of a binding whose other bytes the GPU wrote",
                        "Bind what the CPU writes apart from what the GPU writes.");
            case GATHERED_BINDING ->
                copy(
                        "a binding is misaligned or spans mappings, and is gathered",
                        "Align it, and map it as one run of one backing.");
            case REPACKED_VERTICES ->
                copy(
                        "the GPU cannot fetch a stream's stride or offsets, and it is repacked",
                        "Align attributes and strides to 4 bytes, with strides up to 2,048.");
            case SWAPPED_BYTES ->
                copy(
                        "bytes in another order are new or were rewritten, and are swapped",
                        "Report only stores that change something, and draw the same ranges again.");
            case EXPANDED_RECTANGLES ->
                copy(
                        "rectangles whose corners are formed before the vertex shader are written out as triangles",
                        "Have the shader form them, with VertexLayout.withFirstVertex.");
            case SHORT_UNIFORMS ->
                copy("a uniform binding is shorter than its block, and is padded", "Bind the whole block.");
            case ISOLATED_STORAGE ->
                copy(
                        "written storage cannot be bound where it is, and is copied there and back",
                        "Align it, size it in whole words within one mapping, and turn robustAccess on.");
            case SAVED_SAMPLES ->
                copy(
                        "pixels that were drawn under a render scale are needed as another surface, or are copied, with all their samples",
                        "Keep to one format and size for an address.");
            case MULTISAMPLE_LOAD ->
                copy(
                        "a multisampled target is drawn to for the first time, or its bytes were written as something else",
                        "Clear all of it through the multisampled surface.");
            case MULTISAMPLE_STORE ->
                copy(
                        "samples that were drawn are resolved, fetched, or needed as their larger surface",
                        "Draw all of a multisampled target before anything reads it.");
            case SURFACE_LOAD ->
                copy(
                        "a surface is used for the first time, or its bytes were written as something else",
                        "Report only the bytes that change, promise readsWithin, and keep to one format and size for an address.");
            case TEXTURE_LOAD ->
                copy(
                        "a texture is used for the first time, or its bytes changed",
                        "Report only the bytes that change, give it its data size, and promise readsWithin.");
            case PALETTE_LOOKUP ->
                copy(
                        "a texture is used with a palette that none of its images has",
                        "Promise readsWithin, so that only those rows are looked up; let the CPU or an upload write palettes.");
            case SURFACE_VIEW ->
                new Reason(
                        Kind.SNAPSHOT,
                        "a texture shows a surface at another size, and the surface changed",
                        "Bind the surface itself and scale the coordinates, or promise readsWithin.");
            case SURFACE_FLUSH ->
                isCpuRead(command) || command == Tag.HOST_READ_BARRIER
                        ? new Reason(
                                Kind.FLUSH,
                                "drawn pixels are wanted in guest memory",
                                "Ask only for the bytes that the CPU reads.")
                        : new Reason(
                                Kind.FLUSH,
                                "drawn pixels are needed as a buffer or another surface, or their image is evicted",
                                "Read a target with the format, size and pitch that it was drawn with.");
            case STENCIL_LOAD ->
                copy(
                        "a stencil in alpha is tested for the first time beside this depth, or after alpha was written as colour",
                        "Mask alpha in draws with no stencil test, promise their bounds, and leave stencilInAlpha on.");
            case STENCIL_STORE ->
                copy(
                        "stencil operations changed a stencil in alpha, and alpha is needed or the pass ends",
                        "Group the draws that change it before those that read alpha. Promise bounds, and noOverlap for a draw that does both.");
            case TEXTURE_SNAPSHOT ->
                new Reason(
                        Kind.SNAPSHOT,
                        "a draw has its own target as a texture",
                        "Use dbOwnPixel if the same pixel will do; otherwise promise readsWithin and bounds.");
            case OWN_PIXEL_SNAPSHOT ->
                new Reason(
                        Kind.SNAPSHOT,
                        "a draw reads its own pixel's colour or depth, and cannot do so inside the pass",
                        "Promise noOverlap or primitiveBounds; turn tileReads and inPassBarriers on, and eager off. Metal has no other way for depth.");
            case FETCH ->
                isCpuRead(command)
                        ? new Reason(Kind.STALL, "the CPU waits for bytes that the GPU wrote", DELAY_READ)
                        : command == Tag.HOST_READ_BARRIER
                                ? copy(
                                        "a host-read barrier names bytes that the GPU wrote",
                                        "Name only the bytes that the CPU reads.")
                                : null;
            case READ_AHEAD ->
                copy("the CPU reads GPU-written bytes bit by bit, so those around are fetched too", DELAY_READ);
            case STALL ->
                behind == Cause.IN_PLACE_WAIT
                        ? new Reason(Kind.STALL, "bytes written in place are read through an ordered mapping", ONE_KIND)
                        : new Reason(Kind.STALL, "the CPU must read indices that the GPU wrote", PROMISE_RANGE);
            case FULL_BATCH, IN_PLACE_WAIT -> null;
        };
    }

    private static Reason conflict(Cause behind, Tag command) {
        Reason work = behind == Cause.TRANSFER_CONFLICT ? null : of(behind, behind, command);
        if (work != null) {
            return passBreak(work.cause(), work.advice());
        }
        return passBreak(
                "a copy or dispatch had to follow the open pass, whose bytes it uses, and drawing needs them again",
                "Record it before the pass or after it.");
    }

    private static @Nullable Reason submit(Cause behind, Tag command) {
        return switch (behind) {
            case FULL_BATCH -> passBreak("the batch was full", "Submit between passes, or raise stagingBytes.");
            case IN_PLACE_WAIT -> passBreak("the batch was submitted for a stall", ONE_KIND);
            case FETCH ->
                passBreak("the batch was submitted for a stall", isCpuRead(command) ? DELAY_READ : PROMISE_RANGE);
            default ->
                switch (command) {
                    case END_FRAME -> null;
                    case SUBMIT -> passBreak("the emulator submitted", "Submit less often.");
                    default ->
                        passBreak(
                                "memory that the batch uses was unmapped, protected or renewed",
                                "Change mappings between frames.");
                };
        };
    }

    private static boolean isCpuRead(Tag command) {
        return command == Tag.ACQUIRE || command == Tag.UNMAP || command == Tag.FREE_BANK;
    }

    private static Reason passBreak(String cause, String advice) {
        return new Reason(Kind.PASS_BREAK, cause, advice);
    }

    private static Reason copy(String cause, String advice) {
        return new Reason(Kind.COPY, cause, advice);
    }
}
