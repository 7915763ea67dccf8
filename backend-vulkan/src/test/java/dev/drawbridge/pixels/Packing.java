package dev.drawbridge.pixels;

import dev.drawbridge.Format;
import dev.drawbridge.VertexFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fields of a texel or an attribute, read from the name of its format. */
record Packing(List<Field> fields) {
    private static final Pattern CHANNELS = Pattern.compile("([RGBADS]+)(\\d+)");
    private static final Pattern ATTRIBUTE = Pattern.compile("([A-Z]+)(\\d+)(?:_(\\d))?");

    static final List<Format> COLOR_FORMATS =
            Stream.of(Format.values()).filter(format -> !format.hasDepth()).toList();
    static final List<Format> DEPTH_FORMATS =
            Stream.of(Format.values()).filter(Format::hasDepth).toList();

    static Packing of(Format format) {
        String name = format.name();
        return named(name, format.hasStencil() && !name.contains("FLOAT") ? "UNORM" : name.split("_", -1)[1]);
    }

    static Packing of(VertexFormat format) {
        String name = format.name();
        Matcher plain = ATTRIBUTE.matcher(name);
        if (plain.matches()) {
            int components = plain.group(3) == null ? 1 : Integer.parseInt(plain.group(3));
            return named("RGBA".substring(0, components) + plain.group(2), plain.group(1));
        }
        return format == VertexFormat.UNORM8_BGRA
                ? named("BGRA8", "UNORM")
                : named("RGB10A2", name.substring(0, name.indexOf('_')));
    }

    private static Packing named(String channels, String kind) {
        List<Field> fields = new ArrayList<>();
        int offset = 0;
        for (Matcher group = CHANNELS.matcher(channels); group.find(); ) {
            int bits = Integer.parseInt(group.group(2));
            for (int i = 0; i < group.group(1).length(); i++, offset += bits) {
                char letter = group.group(1).charAt(i);
                fields.add(new Field(
                        "RGBADS".indexOf(letter) % 4,
                        offset,
                        bits,
                        letter == 'S'
                                ? Field.Kind.UINT
                                : letter == 'A' && kind.equals("SRGB") ? Field.Kind.UNORM : Field.Kind.valueOf(kind)));
            }
        }
        return new Packing(fields);
    }

    /** Five are padded to eight. */
    int bytes() {
        int used = fields.stream().mapToInt(Field::bits).sum() / 8;
        return used == 5 ? 8 : used;
    }

    /** Returns what goes before {@code vec4} in a shader that uses it. */
    String prefix() {
        return switch (field(0).kind()) {
            case UINT -> "u";
            case SINT -> "i";
            default -> "";
        };
    }

    /** Returns the format that holds all that a shader sees of it. */
    Format wide() {
        return switch (prefix()) {
            case "u" -> Format.RGBA32_UINT;
            case "i" -> Format.RGBA32_SINT;
            default -> Format.RGBA32_FLOAT;
        };
    }

    Field field(int channel) {
        return fields.stream()
                .filter(field -> field.channel() == channel)
                .findAny()
                .orElse(null);
    }

    /** Returns an error that still leaves no doubt about the code. */
    double slack(int channel) {
        return field(channel) == null ? 0 : 0.45 * field(channel).step();
    }

    /** A missing colour reads as 0, and a missing alpha as 1. */
    double[] decode(byte[] bytes, int at) {
        double[] channels = {0, 0, 0, 1};
        fields.forEach(field -> channels[field.channel()] = field.value(field.read(bytes, at)));
        return channels;
    }

    byte[] random(Random random, int count) {
        byte[] bytes = new byte[count * bytes()];
        for (int at = 0; at < bytes.length; at += bytes()) {
            for (Field field : fields) {
                field.write(bytes, at, field.random(random));
            }
        }
        return bytes;
    }
}
