package dev.drawbridge.shader;

import dev.drawbridge.Linkage;
import dev.drawbridge.format.Limits;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.TreeMap;

/**
 * The form in which the disk cache holds a {@link Linkage}. Equal linkages have equal bytes. Numbers are big-endian
 * words, and a constant's bits are two.
 *
 * <pre>
 * length, entry point in UTF-8 | count, (2 or 4, that many numbers, slot)… | count, (id, bits)…
 * </pre>
 */
final class LinkageBytes {
    private static final int MAX_SLOT_BYTES = 6 * Integer.BYTES;

    private LinkageBytes() {}

    static byte[] of(Linkage linkage) {
        byte[] name = linkage.entryPoint().getBytes(StandardCharsets.UTF_8);
        int entries = linkage.slots().size() + linkage.constants().size();
        ByteBuffer out = ByteBuffer.allocate(name.length + (1 + entries) * MAX_SLOT_BYTES);
        out.putInt(name.length).put(name).putInt(linkage.slots().size());
        linkage.slots().entrySet().stream()
                .sorted(Comparator.comparing(slot -> slot.getKey().toString()))
                .forEach(slot -> {
                    slot.getKey().forEach(out.putInt(slot.getKey().size())::putInt);
                    out.putInt(slot.getValue());
                });
        out.putInt(linkage.constants().size());
        new TreeMap<>(linkage.constants()).forEach((id, bits) -> out.putInt(id).putLong(bits));
        return Arrays.copyOf(out.array(), out.position());
    }

    /** Reads one, or throws an {@link IllegalArgumentException}. */
    static Linkage read(ByteBuffer in) {
        try {
            int nameBytes = Limits.check(
                    "the length of an entry point",
                    in.order(ByteOrder.BIG_ENDIAN).getInt(),
                    0,
                    in.remaining());
            byte[] name = new byte[nameBytes];
            in.get(name);
            Linkage linkage = Linkage.DEFAULT.withEntryPoint(new String(name, StandardCharsets.UTF_8));
            for (int left = in.getInt(); left > 0; left--) {
                linkage = switch (in.getInt()) {
                    case 2 -> linkage.withSlot(in.getInt(), in.getInt(), in.getInt());
                    case 4 -> linkage.withPairSlot(in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getInt());
                    default ->
                        throw new IllegalArgumentException("a slot of a linkage is for neither a binding nor a pair");
                };
            }
            for (int left = in.getInt(); left > 0; left--) {
                linkage = linkage.withConstant(in.getInt(), in.getLong());
            }
            return linkage;
        } catch (BufferUnderflowException cutShort) {
            throw new IllegalArgumentException("a linkage is cut short", cutShort);
        }
    }
}
