package dev.drawbridge.shader;

import dev.drawbridge.Format;
import dev.drawbridge.LogicOp;
import dev.drawbridge.VertexFormat;
import dev.drawbridge.VertexLayout;
import dev.drawbridge.format.Limits;
import dev.drawbridge.spi.PipelineKey;
import dev.drawbridge.spi.device.DeviceProgram;
import dev.drawbridge.spi.device.GraphicsPipeline;
import dev.drawbridge.spi.device.PassShape;
import dev.drawbridge.spi.device.Topology;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pipeline of some program, in a form that outlasts the device. */
record Recipe(Variant variant, GraphicsPipeline pipeline) {
    private static final DeviceProgram NO_PROGRAM = () -> {};

    Recipe {
        pipeline = pipeline.with(NO_PROGRAM);
    }

    void write(DataOutput out) throws IOException {
        out.writeUTF(variant.ownPixels().name());
        out.writeUTF(variant.logicOp().name());
        write(out, variant.logicFormats());
        out.writeShort(variant.keptBits());
        out.writeByte(variant.raster().depthBits());
        out.writeBoolean(variant.raster().biasesDepth());
        out.writeBoolean(variant.raster().scalesPoints());
        out.writeUTF(variant.outputStage());
        out.writeBoolean(variant.pushesUniforms());
        PassShape pass = pipeline.pass();
        write(out, pass.formats());
        out.writeShort(pass.ownPixelMask());
        out.writeBoolean(pass.ordered());
        out.writeByte(pass.sampledMask());
        out.writeByte(pass.samples());
        out.writeUTF(pipeline.topology().name());
        out.writeBoolean(pipeline.primitiveRestart());
        writeVertexInput(out);
        pipeline.key().write(out);
        out.writeByte(pipeline.renderScale());
        out.writeInt(pipeline.textureTraits());
    }

    /** Throws {@link IllegalArgumentException} for a value that the API does not have. */
    static Recipe read(DataInput in) throws IOException {
        Variant variant = new Variant(
                OwnPixelSource.valueOf(in.readUTF()),
                LogicOp.valueOf(in.readUTF()),
                formats(in),
                in.readUnsignedShort(),
                new RasterFixes(in.readUnsignedByte(), in.readBoolean(), in.readBoolean()),
                in.readUTF(),
                in.readBoolean());
        PassShape pass = new PassShape(
                formats(in), in.readUnsignedShort(), in.readBoolean(), in.readUnsignedByte(), in.readUnsignedByte());
        return new Recipe(
                variant,
                new GraphicsPipeline(
                        NO_PROGRAM,
                        pass,
                        Topology.valueOf(in.readUTF()),
                        in.readBoolean(),
                        attributes(in),
                        streams(in),
                        PipelineKey.read(in),
                        in.readUnsignedByte(),
                        in.readInt()));
    }

    private void writeVertexInput(DataOutput out) throws IOException {
        out.writeByte(pipeline.attributes().size());
        for (VertexLayout.Attribute attribute : pipeline.attributes()) {
            out.writeByte(attribute.location());
            out.writeByte(attribute.stream());
            out.writeChar(attribute.offsetBytes());
            out.writeUTF(attribute.format().name());
        }
        out.writeByte(pipeline.streams().size());
        for (GraphicsPipeline.VertexStream stream : pipeline.streams()) {
            out.writeByte(stream.stream());
            out.writeChar(stream.strideBytes());
            out.writeBoolean(stream.perInstance());
        }
    }

    private static List<VertexLayout.Attribute> attributes(DataInput in) throws IOException {
        List<VertexLayout.Attribute> attributes = new ArrayList<>();
        for (int left = in.readUnsignedByte(); left > 0; left--) {
            attributes.add(new VertexLayout.Attribute(
                    in.readUnsignedByte(), in.readUnsignedByte(), in.readChar(), VertexFormat.valueOf(in.readUTF())));
        }
        return attributes;
    }

    private static List<GraphicsPipeline.VertexStream> streams(DataInput in) throws IOException {
        List<GraphicsPipeline.VertexStream> streams = new ArrayList<>();
        for (int left = in.readUnsignedByte(); left > 0; left--) {
            streams.add(new GraphicsPipeline.VertexStream(in.readUnsignedByte(), in.readChar(), in.readBoolean()));
        }
        return streams;
    }

    private static void write(DataOutput out, Map<Integer, Format> formats) throws IOException {
        for (int slot = 0; slot < Limits.TARGET_SLOTS; slot++) {
            Format format = formats.get(slot);
            out.writeUTF(format == null ? "" : format.name());
        }
    }

    private static Map<Integer, Format> formats(DataInput in) throws IOException {
        Map<Integer, Format> formats = new HashMap<>();
        for (int slot = 0; slot < Limits.TARGET_SLOTS; slot++) {
            String name = in.readUTF();
            if (!name.isEmpty()) {
                formats.put(slot, Format.valueOf(name));
            }
        }
        return Map.copyOf(formats);
    }
}
