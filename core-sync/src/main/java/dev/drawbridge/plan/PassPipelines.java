package dev.drawbridge.plan;

import dev.drawbridge.spi.device.PassShape;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One draw state's pipelines. Which is needed is known only when the draw's pass has ended. */
public abstract class PassPipelines {
    /** Whether its draws may be left out while their pipeline is being built. */
    final boolean skippable;

    boolean listedInPass;

    private final Map<PassShape, PendingPipeline> byShape = new HashMap<>();
    private @Nullable PassShape lastShape;
    private @Nullable PendingPipeline last;

    protected PassPipelines(boolean skippable) {
        this.skippable = skippable;
    }

    protected abstract PendingPipeline create(PassShape shape);

    /** Starts the pipeline if it is new. */
    @SuppressWarnings("ReferenceEquality") // Equal shapes are one instance.
    final PendingPipeline forPass(PassShape shape) {
        PendingPipeline pipeline = last;
        if (pipeline == null || shape != lastShape) {
            pipeline = byShape.get(shape);
            if (pipeline == null) {
                pipeline = create(shape);
                byShape.put(shape, pipeline);
            }
            last = pipeline;
            lastShape = shape;
        }
        return pipeline;
    }
}
