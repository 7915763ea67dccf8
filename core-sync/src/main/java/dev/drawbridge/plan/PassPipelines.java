package dev.drawbridge.plan;

import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.PassShape;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One draw state's pipelines. Which is needed is known only when the draw's pass has ended. */
public abstract class PassPipelines {
    private final Map<PassShape, DevicePipeline> byShape = new HashMap<>();
    private @Nullable PassShape lastShape;
    private @Nullable DevicePipeline last;

    protected abstract DevicePipeline create(PassShape shape);

    @SuppressWarnings("ReferenceEquality") // Equal shapes are one instance.
    final DevicePipeline forPass(PassShape shape) {
        DevicePipeline pipeline = last;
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
