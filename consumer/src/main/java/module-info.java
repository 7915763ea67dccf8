/** Names no backend and nothing of LWJGL. */
module org.example.consumer {
    requires dev.drawbridge.core;
}
