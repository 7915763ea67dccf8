/** The examples are a module so that the compiler keeps them to the library's public API. */
module dev.drawbridge.examples {
    requires transitive dev.drawbridge.core;
    requires com.github.luben.zstd_jni;
    requires org.tukaani.xz;

    exports dev.drawbridge.examples;
    exports dev.drawbridge.examples.psx;
}
