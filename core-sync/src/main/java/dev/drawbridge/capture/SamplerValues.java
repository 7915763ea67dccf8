package dev.drawbridge.capture;

import dev.drawbridge.Compare;
import dev.drawbridge.Sampler;
import dev.drawbridge.Sampler.Channel;
import dev.drawbridge.Sampler.Filter;
import dev.drawbridge.Sampler.Wrap;
import java.io.IOException;

/** The fields of a sampler, written and read side by side. They end their record, so those that are seldom set may be left out. */
final class SamplerValues {
    private static final int CHANNELS = 4;

    private SamplerValues() {}

    static RecordWriter put(RecordWriter out, Sampler sampler) {
        out.name(sampler.minFilter())
                .name(sampler.magFilter())
                .name(sampler.mipFilter())
                .name(sampler.wrapU())
                .name(sampler.wrapV());
        if (sampler.equals(basic(
                sampler.minFilter(), sampler.magFilter(), sampler.mipFilter(), sampler.wrapU(), sampler.wrapV()))) {
            return out;
        }
        out.name(sampler.wrapW())
                .number(sampler.anisotropy())
                .real(sampler.lodBias())
                .real(sampler.minLod())
                .real(sampler.maxLod());
        for (int channel = 0; channel < CHANNELS; channel++) {
            out.number(Double.doubleToRawLongBits(sampler.border(channel)));
        }
        for (int channel = 0; channel < CHANNELS; channel++) {
            out.name(sampler.swizzle(channel));
        }
        Compare compare = sampler.compare();
        return compare == null ? out.flag(false) : out.flag(true).name(compare);
    }

    static Sampler sampler(RecordReader in) throws IOException {
        Sampler basic = basic(
                in.name(Filter.class),
                in.name(Filter.class),
                in.name(Filter.class),
                in.name(Wrap.class),
                in.name(Wrap.class));
        if (!in.hasMore()) {
            return basic;
        }
        return basic.withWrap(basic.wrapU(), basic.wrapV(), in.name(Wrap.class))
                .withAnisotropy(in.integer())
                .withLodBias(in.real())
                .withLodRange(in.real(), in.real())
                .withBorder(wideReal(in), wideReal(in), wideReal(in), wideReal(in))
                .withSwizzle(
                        in.name(Channel.class), in.name(Channel.class), in.name(Channel.class), in.name(Channel.class))
                .withCompare(in.flag() ? in.name(Compare.class) : null);
    }

    private static Sampler basic(Filter min, Filter mag, Filter mip, Wrap u, Wrap v) {
        return Sampler.NEAREST.withFilter(min, mag).withMipFilter(mip).withWrap(u, v);
    }

    private static double wideReal(RecordReader in) throws IOException {
        return Double.longBitsToDouble(in.number());
    }
}
