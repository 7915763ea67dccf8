package dev.drawbridge.spi.device;

/**
 * What a device can do.
 *
 * @param robustAccess reads and writes outside a bound range are harmless, and vertex ranges can be bound exactly
 * @param depth24 depth with stencil is held as 24-bit integers, not as 32-bit floats
 * @param redHighest4444 images of 4-bit channels have red in their highest bits, not blue
 * @param orderedAttachmentReads own-pixel reads can be ordered with no barrier
 * @param feedbackLoops an attachment can be sampled in its own pass
 * @param stripsAlwaysRestart an index with all bits set restarts a strip whatever the pipeline says
 * @param vertexStrideAlignment what every vertex stride must be a multiple of
 * @param importAlignmentBytes 0 where host memory cannot be imported
 * @param memoryBytes the size of the memory that images are placed in
 */
public record Capabilities(
        boolean robustAccess,
        boolean depth24,
        boolean redHighest4444,
        boolean orderedAttachmentReads,
        boolean feedbackLoops,
        boolean stripsAlwaysRestart,
        int vertexStrideAlignment,
        int uniformAlignmentBytes,
        int storageAlignmentBytes,
        int maxUniformBytes,
        long maxStorageBytes,
        int maxImageSide,
        int maxColorTargets,
        long importAlignmentBytes,
        long maxImportBytes,
        long memoryBytes) {}
