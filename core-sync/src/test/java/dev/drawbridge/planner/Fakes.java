package dev.drawbridge.planner;

import dev.drawbridge.VertexLayout;
import dev.drawbridge.spi.ShaderInterface;
import dev.drawbridge.spi.device.DeviceBuffer;
import dev.drawbridge.spi.device.DeviceImage;
import dev.drawbridge.spi.device.DevicePipeline;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.DeviceResource;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.ImageShape;
import dev.drawbridge.spi.device.Topology;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The resources of a {@link FakeDevice}. */
final class Fakes {
    private Fakes() {}

    static class Resource implements DeviceResource {
        private final FakeDevice device;
        private final String name;

        /** The ticket of the last submitted batch that uses it. */
        long lastUse;

        boolean destroyed;

        Resource(FakeDevice device, String kind) {
            this.device = device;
            name = kind + " " + device.nextNumber();
        }

        @Override
        public void destroy() {
            device.destroy(this);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A window on memory. Imports may overlap. */
    static final class Buffer extends Resource implements DeviceBuffer {
        final Memory memory;
        final int start;
        final int sizeBytes;
        boolean hidden;

        Buffer(FakeDevice device, String kind, Memory memory, int start, int sizeBytes) {
            super(device, kind);
            this.memory = memory;
            this.start = start;
            this.sizeBytes = sizeBytes;
        }

        @Override
        public boolean isMapped() {
            return !hidden;
        }

        @Override
        public ByteBuffer mapped() {
            if (hidden) {
                throw new AssertionError(this + " is not mapped");
            }
            return memory.bytes;
        }

        int read(long offset) {
            return memory.read(start + (int) offset);
        }
    }

    static final class Image extends Resource implements DeviceImage {
        final ImageShape shape;

        Image(FakeDevice device, ImageShape shape) {
            super(device, "%dx%d %s image".formatted(shape.width(), shape.height(), shape.format()));
            this.shape = shape;
        }
    }

    static final class Program extends Resource implements DeviceProgram {
        final ShaderInterface shaders;

        Program(FakeDevice device, ShaderInterface shaders) {
            super(device, "program");
            this.shaders = shaders;
        }
    }

    /** Where one attribute lies. */
    record Fetch(int location, int stream, int offsetBytes, int sizeBytes, int strideBytes, boolean perInstance) {}

    /** All that the checker knows of a pipeline. Nothing else here looks into a {@link GraphicsPipeline}. */
    static final class Pipeline extends Resource implements DevicePipeline {
        final ShaderInterface shaders;
        final boolean drawsStrips;
        final List<Fetch> fetches = new ArrayList<>();

        Pipeline(FakeDevice device, DeviceProgram computeProgram) {
            super(device, "compute pipeline");
            shaders = ((Program) computeProgram).shaders;
            drawsStrips = false;
        }

        Pipeline(FakeDevice device, GraphicsPipeline description) {
            super(device, "pipeline");
            shaders = ((Program) description.program()).shaders;
            drawsStrips = description.topology() == Topology.TRIANGLE_STRIP;
            for (GraphicsPipeline.VertexStream stream : description.streams()) {
                for (VertexLayout.Attribute attribute : description.attributes()) {
                    if (attribute.stream() == stream.stream()) {
                        fetches.add(new Fetch(
                                attribute.location(),
                                attribute.stream(),
                                attribute.offsetBytes(),
                                attribute.format().sizeBytes(),
                                stream.strideBytes(),
                                stream.perInstance()));
                    }
                }
            }
        }
    }
}
