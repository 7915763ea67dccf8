package dev.drawbridge.plan;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The library's own threads. They keep no JVM alive, and end when they have been idle for a while. */
public final class Daemons {
    private static final int IDLE_SECONDS = 5;
    private static final int MAX_COMPILERS = 8;

    private Daemons() {}

    public static ExecutorService pool(String name, int threads) {
        return pool(name, threads, new LinkedBlockingQueue<>());
    }

    /** Takes half of the processors, and leaves the rest to the emulator. */
    public static ExecutorService forCompiling(String name) {
        return pool(
                name, Math.max(1, Math.min(MAX_COMPILERS, Runtime.getRuntime().availableProcessors() / 2)));
    }

    /** One thread for a task that does all that is due, so one that waits is enough. Handing it over allocates nothing. */
    static ExecutorService forChores(String name) {
        ThreadPoolExecutor pool = pool(name, 1, new ArrayBlockingQueue<>(1));
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        return pool;
    }

    private static ThreadPoolExecutor pool(String name, int threads, BlockingQueue<Runnable> waiting) {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(threads, threads, IDLE_SECONDS, TimeUnit.SECONDS, waiting, named(name));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    public static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
