package dev.drawbridge.engine;

import dev.drawbridge.DeviceException;
import dev.drawbridge.Display;
import dev.drawbridge.coherence.CachedSurface;
import dev.drawbridge.coherence.Coherence;
import dev.drawbridge.plan.Batches;
import dev.drawbridge.plan.Image;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.device.Device;
import dev.drawbridge.spi.device.DeviceScreen;
import dev.drawbridge.spi.device.OutOfMemory;
import org.jspecify.annotations.Nullable;

/** Takes a surface to a screen. The copy follows the batch, so no batch ever waits for a window. */
final class Presenter {
    private final Device device;
    private final Batches batches;
    private final Plan plan;
    private final Coherence coherence;
    private final Submitter submitter;

    Presenter(Device device, Batches batches, Plan plan, Coherence coherence, Submitter submitter) {
        this.device = device;
        this.batches = batches;
        this.plan = plan;
        this.coherence = coherence;
        this.submitter = submitter;
    }

    void present(@Nullable DeviceScreen screen, SurfaceBinding source, long crop, double aspect, boolean linear) {
        submitter.awaitUsable(source.span());
        CachedSurface surface = coherence.surfaces.resolveSampled(source, crop);
        coherence.surfaceSync.collect(surface, crop);
        coherence.surfaceSync.load(surface, crop);
        Image image = surface.image;
        plan.use(image);
        submitter.submitUpTo(batches.open());
        if (screen != null) {
            batches.send(true);
            long place = letterbox(screen.width(), screen.height(), aspect);
            try {
                // An image is retired with the open ticket, whose batch comes after this copy.
                screen.draw(image.device, image.scale, crop, place, linear && device.canFilter(image.format));
            } catch (DeviceException failure) {
                throw failure instanceof OutOfMemory ? failure : batches.lose(failure);
            }
        }
    }

    /** Returns the largest centred rectangle of an aspect, and at least one pixel. */
    private static long letterbox(int screenWidth, int screenHeight, double aspect) {
        int width = aspect == Display.STRETCH ? screenWidth : fit(screenHeight * aspect, screenWidth);
        int height = aspect == Display.STRETCH ? screenHeight : fit(screenWidth / aspect, screenHeight);
        return Rects.ofSize((screenWidth - width) / 2, (screenHeight - height) / 2, width, height);
    }

    private static int fit(double wanted, int room) {
        return (int) Math.max(1, Math.min(Math.round(wanted), room));
    }
}
