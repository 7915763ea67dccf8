package dev.drawbridge.capture;

import dev.drawbridge.Linkage;
import java.io.IOException;

/** The fields of a {@link Linkage}. */
final class LinkageValues {
    private LinkageValues() {}

    static void put(RecordWriter out, Linkage linkage) {
        out.text(linkage.entryPoint()).number(linkage.slots().size());
        linkage.slots().forEach((place, slot) -> {
            out.flag(place.size() > 2);
            place.forEach(out::number);
            out.number(slot);
        });
        out.number(linkage.constants().size());
        linkage.constants().forEach((id, bits) -> out.number(id).number(bits));
    }

    /** Returns the default at the end of a record. */
    static Linkage read(RecordReader in) throws IOException {
        if (!in.hasMore()) {
            return Linkage.DEFAULT;
        }
        Linkage linkage = Linkage.DEFAULT.withEntryPoint(in.text());
        for (int left = in.count(); left > 0; left--) {
            linkage = in.flag()
                    ? linkage.withPairSlot(in.integer(), in.integer(), in.integer(), in.integer(), in.integer())
                    : linkage.withSlot(in.integer(), in.integer(), in.integer());
        }
        for (int left = in.count(); left > 0; left--) {
            linkage = linkage.withConstant(in.integer(), in.number());
        }
        return linkage;
    }
}
