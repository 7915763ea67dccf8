package dev.drawbridge.plan;

import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.device.PassShape;
import java.util.IdentityHashMap;

/** One draw state's pipelines. Which is needed is known only when the draw's pass has ended. */
public abstract class PassPipelines {
    /**
     * What a sealed batch holds of it.
     *
     * @param skippable whether its draws may be left out while the pipeline is being built
     */
    public record Choice(PendingPipeline pipeline, PipelineKey tests, boolean skippable) {}

    static final int UNLISTED = -1;

    /** Where the open pass's choice will be among the objects of the inner stream. */
    int index = UNLISTED;

    private final IdentityHashMap<PassShape, Choice> byShape = new IdentityHashMap<>(2);

    protected abstract Choice create(PassShape shape);

    /** Starts the pipeline if it is new. Equal shapes are one instance. */
    final Choice forPass(PassShape shape) {
        Choice choice = byShape.get(shape);
        if (choice == null) {
            choice = create(shape);
            byShape.put(shape, choice);
        }
        return choice;
    }
}
