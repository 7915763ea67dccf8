package dev.drawbridge;

import java.util.Locale;
import java.util.regex.Pattern;

/** Something that the library counts. Later releases may add more. */
public enum Counter {
    /** Calls of {@link Recorder#endFrame}. */
    FRAMES,
    /** Batches submitted, those that the library submits by itself included. */
    BATCHES,
    /** Draws that were not empty, before merging. A blit or a masked clear counts as one. */
    DRAWS,
    /** Draws that were joined to the one before. */
    MERGED_DRAWS,
    /** Draws to the targets of the draw before them, other than repeats. */
    STREAK_DRAWS,
    /** Draws that looked at no target, and at no binding but those set since its last use. */
    REPEATED_DRAWS,
    /** Indexed draws whose range of indices was remembered. */
    KNOWN_INDEX_RANGES,
    /** Draws whose uniforms went as push constants. */
    PUSHED_UNIFORMS,
    /** Draws left out under {@link Option#SKIP_UNREADY_DRAWS}; merged ones count as one. */
    SKIPPED_DRAWS,
    DISPATCHES,
    RENDER_PASSES,
    /** Barriers between passes and copies that a hazard needed; the one that ends each batch is not counted. */
    BARRIERS,
    /** Recorded barriers and event waits that added nothing to the derived ones. */
    DROPPED_BARRIERS,
    /** Bindings and state left out because the GPU had them. */
    DROPPED_STATE,
    /** Bindings whose new bytes were written straight into the GPU's copy. */
    DIRECT_WRITES,
    /** Bindings that got a copy of their own. */
    PRIVATE_VERSIONS,
    /** Bindings whose new bytes were staged and copied by the GPU, in order. */
    ORDERED_COPIES,
    /** Bindings copied or repacked because they were misaligned, spanned mappings or had to be isolated. */
    REPACKS,
    /** Batches recorded with read tracking retired. */
    UNTRACKED_BATCHES,
    /** Copies and dispatches moved ahead of an open pass. */
    HOISTED_COMMANDS,
    /** Guest bytes captured for the GPU. */
    UPLOADED_BYTES,
    /** GPU-written bytes put back in guest memory. */
    WRITTEN_BACK_BYTES,
    /** Rectangles loaded into surfaces. */
    SURFACE_LOADS,
    /** Levels of a {@link Texture}'s layers that were loaded, whole or in part. */
    TEXTURE_LOADS,
    /** Rectangles of drawn surfaces turned back into guest bytes on the GPU. */
    SURFACE_FLUSHES,
    /** Surfaces and copies of guest memory evicted to meet the budget. */
    EVICTIONS,
    /** Times the device ran out of memory, so that all that could be was evicted. */
    MEMORY_SHORTAGES,
    /** Times a command waited for the GPU because the CPU needed bytes that it wrote. */
    STALLS,
    /** Copies of a target made for a draw that reads it. */
    SNAPSHOTS,
    /** Reads of a target served by an earlier snapshot. */
    SNAPSHOT_REUSES,
    /** Draws that read their own pixel with the GPU's own ordering. */
    TILE_READS,
    /** Barriers inside passes, for own-pixel reads. */
    IN_PASS_BARRIERS,
    /** Own-pixel draws ordered by a fragment shader interlock. */
    INTERLOCKED_DRAWS,
    /** On the Metal backend, times MoltenVK on an Apple GPU stores a pass and begins it again, or would. */
    PASS_RESTARTS,
    /** Reads of a target served by the target itself. */
    IN_PLACE_SAMPLES,
    /** Clears that became a pass's load action. */
    LOAD_CLEARS,
    /** Draws that joined a pass with other attachments than their own. */
    WIDENED_DRAWS,
    /** Attachments that a pass did not store, because a clear followed. */
    DISCARDED_STORES,
    /** In eager mode, passes opened in a learned shape by a draw that reads its own pixel. */
    PLANNED_PASSES,
    /** In eager mode, passes that differed from the learned shape, so that the draw took a snapshot. */
    REFUSED_PASSES,
    /** Pipelines built or started, for draws and dispatches. */
    PIPELINES,
    /** Of those, the ones built on worker threads. */
    BACKGROUND_PIPELINES,
    /** Of those, the ones started before any draw needed them, because the {@link Option#PIPELINE_CACHE} names them. */
    WARMED_PIPELINES,
    /** Pipelines built or started with {@link Option#UNCLAMPED_FETCHES}. */
    UNCLAMPED_PIPELINES,
    /** Shader stages that the {@link Option#PIPELINE_CACHE} held compiled. */
    CACHED_SHADERS,
    /** Times a submit waited for a pipeline that was still being built. */
    PIPELINE_WAITS,
    /** Descriptor sets written because none in the cache would do. */
    DESCRIPTOR_SETS,
    /** Bindings and copies that used guest memory in place. */
    IN_PLACE_ACCESSES,
    /** Bindings of fenced memory that were copied to the device because they were read again. */
    MIRRORED_REREADS,
    /** Times the import table caught up with changed mappings. */
    REFRESHES,
    /** Imports checked during those refreshes. */
    IMPORT_CHECKS,
    /** Imports that the driver turned down. */
    IMPORT_FAILURES,
    /** Imports that exist now; a level, not a sum. */
    LIVE_IMPORTS,
    /** AGX flushes with memory scope. */
    MEMORY_SCOPE_FLUSHES,
    /** Reads that the AGX cache model found stale. */
    STALE_READS,
    /** Warnings and errors from {@link Option#VALIDATION}. */
    VALIDATION_ERRORS,
    /** Of the {@link #PRIVATE_VERSIONS}, those taken straight from a page that the guest keeps rewriting. */
    STREAMED_COPIES,
    /** Draws that took their indices from a list made once. */
    SHARED_LISTS,
    /** Of the {@link #PIPELINES}, those that leave culling and the depth and stencil tests open. */
    DYNAMIC_TEST_PIPELINES,
    /** Of the {@link #BATCHES}, those handed to the submit thread. */
    THREADED_BATCHES,
    /** Bindings that found their bytes swapped or repacked already. */
    CONVERSION_REUSES,
    /** Rectangles whose samples left their image, so that another surface or a copy keeps the detail of a render scale. */
    SAMPLE_SAVES,
    /** Rectangles drawn from a larger surface into its multisampled image. */
    MULTISAMPLE_LOADS,
    /** Rectangles drawn from a multisampled image into its larger surface. */
    MULTISAMPLE_STORES,
    /** Runs of direct writes that went through the host's memory and a copy ahead of their batch, since the CPU cannot see video memory. */
    STAGED_WRITES,
    /** Commands that waited for the open pass to end. */
    TRAILING_COMMANDS,
    /** Commands that went ahead of a barrier that had been placed before them. */
    EARLY_COMMANDS,
    /** Uploads, fills and copies that were kept on the host. */
    HOST_TRANSFERS,
    /** Copies of a binding that were taken only to keep a pass open. */
    LARGE_VERSIONS,
    /** Levels whose unchanged indices were looked up in another palette. */
    PALETTE_LOOKUPS,
    /** Changes of palette that found an image with those entries. */
    PALETTE_REUSES,
    /** Loads and look-ups that read a texture's bytes from their mirror on the device. */
    RESIDENT_TEXEL_READS,
    /** Times a stencil in alpha was copied to the GPU's own stencil. */
    STENCIL_LOADS,
    /** Times it was copied back. */
    STENCIL_STORES,
    /** Bytes of compared backings that were compared, or first copied to their shadow. */
    COMPARED_BYTES,
    /** Runs of bytes that were not compared because the GPU owned them. */
    OWNED_SKIPS,
    /** Ranges that were not compared because they had been in the same pause of the CPU. */
    PAUSED_SKIPS,
    /** Times the kernel was asked which pages were written. */
    PAGE_SCANS,
    /** Own-pixel draws that were split into fewer groups by sorting or pairing their primitives. */
    REGROUPED_DRAWS,
    /** Times any thread waited for a batch that was not known to be complete: to acquire, await, unmap, submit or stall. */
    GPU_WAITS,
    /** Acquires that fetched the bytes around them too. */
    READ_AHEADS,
    /** Times fenced bytes were copied because an import would not have paid yet. */
    DEFERRED_IMPORTS;

    private final String key = Pattern.compile("_(.)")
            .matcher(name().toLowerCase(Locale.ROOT))
            .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));

    /** Returns the name in lower camel case, such as {@code renderPasses}. */
    public String key() {
        return key;
    }
}
