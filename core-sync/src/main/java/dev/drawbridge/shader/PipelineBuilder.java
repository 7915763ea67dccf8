package dev.drawbridge.shader;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.Tally;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.GraphicsPipeline;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts and counts pipelines, and owns the threads that build those of draws. */
final class PipelineBuilder {
    private static final int MAX_THREADS = 8;
    private static final int IDLE_SECONDS = 5;

    private final Device device;
    private final int renderScale;
    private final Tally tally;
    private final @Nullable ExecutorService workers;

    PipelineBuilder(Device device, Options options, Tally tally) {
        this.device = device;
        this.tally = tally;
        renderScale = options.get(Option.RENDER_SCALE).intValue();
        workers = options.get(Option.BACKGROUND_PIPELINES) ? newWorkers() : null;
    }

    private static ExecutorService newWorkers() {
        int threads = Math.max(1, Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors() / 2));
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                daemons("drawbridge-pipelines"));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    boolean hasWorkers() {
        return workers != null;
    }

    PipelineBuild start(GraphicsPipeline description) {
        if ((description.textureTraits() & ShaderInterface.COVERING_TEXTURES) != 0) {
            tally.count(Counter.UNCLAMPED_PIPELINES);
        }
        PipelineBuild build = new PipelineBuild(device, description, tally);
        tally.count(Counter.PIPELINES);
        if (workers != null) {
            build.startOn(workers);
            tally.count(Counter.BACKGROUND_PIPELINES);
        }
        return build;
    }

    DevicePipeline compute(DeviceProgram program, int textureTraits) {
        DevicePipeline pipeline = device.createComputePipeline(program, renderScale, textureTraits);
        tally.count(Counter.PIPELINES);
        return pipeline;
    }

    /** A build that is running is waited for when it is destroyed. */
    void close() {
        if (workers != null) {
            workers.shutdownNow();
        }
    }
}
