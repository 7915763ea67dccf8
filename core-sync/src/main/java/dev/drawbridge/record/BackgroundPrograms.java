package dev.drawbridge.record;

import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Program;
import dev.drawbridge.ShaderException;
import dev.drawbridge.plan.Daemons;
import dev.drawbridge.spi.MissingShaders;
import dev.drawbridge.spi.ProgramSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns the threads that compile programs in the background, and their variants where draws may be left out. None runs until it is needed. */
final class BackgroundPrograms {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundPrograms.class);

    private final Gate gate;
    private final boolean skipsDraws;
    private final ExecutorService workers = Daemons.forCompiling("drawbridge-programs");

    BackgroundPrograms(Gate gate, Options options) {
        this.gate = gate;
        skipsDraws = options.get(Option.SKIP_UNREADY_DRAWS);
    }

    /** The source is taken at once, since the caller may reuse its buffers. */
    CompletableFuture<Program> start(Supplier<ProgramSource> given) {
        CompletableFuture<Program> result = new CompletableFuture<>();
        try {
            ProgramSource source = given.get();
            workers.execute(() -> compile(source, result));
        } catch (ShaderException refusal) {
            result.completeExceptionally(refusal);
        } catch (RejectedExecutionException closed) {
            result.completeExceptionally(Gate.closedError());
        }
        return result;
    }

    private void compile(ProgramSource source, CompletableFuture<Program> result) {
        if (result.isDone()) {
            return;
        }
        try {
            ProgramHandle program = ProgramHandle.compile(gate, source);
            if (program.compute) {
                gate.runWithoutLock(program.compiled::prepareDispatch);
            } else if (skipsDraws) {
                program.variants = new Variants();
            }
            if (!result.complete(program)) {
                program.close();
            }
        } catch (RuntimeException | Error failure) {
            result.completeExceptionally(failure);
        }
    }

    /** The device is closed, so what still waits fails as soon as it starts. */
    void close() {
        workers.shutdown();
    }

    /** Compiles one program's variants, one at a time. */
    final class Variants {
        private volatile boolean busy;

        /** After a failure the recording thread compiles for itself, where the failure can be reported. */
        private volatile boolean failed;

        /** Says whether the variant is left to the workers. Needs the lock. */
        boolean take(MissingShaders missing) {
            if (!busy && !failed) {
                busy = true;
                workers.execute(() -> compile(missing));
                return true;
            }
            return !failed;
        }

        private void compile(MissingShaders missing) {
            try {
                gate.runWithoutLock(missing::compile);
            } catch (RuntimeException failure) {
                LOG.debug("a variant could not be compiled in the background", failure);
                failed = true;
            } finally {
                busy = false;
            }
        }
    }
}
