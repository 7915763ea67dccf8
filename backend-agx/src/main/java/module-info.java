import org.jspecify.annotations.NullMarked;

/** Encodes commands for Apple's AGX GPUs. */
@NullMarked
module dev.drawbridge.agx {
    requires static transitive org.jspecify;
    requires transitive dev.drawbridge.core;
    requires it.unimi.dsi.fastutil.core;

    exports dev.drawbridge.agx;

    provides dev.drawbridge.spi.BackendProvider with
            dev.drawbridge.agx.engine.AgxProvider;
}
