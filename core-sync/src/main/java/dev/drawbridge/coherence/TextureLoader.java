package dev.drawbridge.coherence;

import dev.drawbridge.Counter;
import dev.drawbridge.Option;
import dev.drawbridge.Options;
import dev.drawbridge.Texture;
import dev.drawbridge.format.Parts;
import dev.drawbridge.plan.Plan;
import dev.drawbridge.plan.Slice;
import dev.drawbridge.shader.Kernel;
import dev.drawbridge.spi.Cause;
import dev.drawbridge.spi.Rects;
import dev.drawbridge.spi.ResolvedTexture;
import dev.drawbridge.spi.Span;
import dev.drawbridge.spi.SurfaceBinding;
import dev.drawbridge.spi.Tally;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.nio.ByteBuffer;
import java.util.BitSet;

/** Finds the strips that a command reads and a texture's current image lacks, and loads them. */
final class TextureLoader {
    /** A texture with fewer bytes than this in level 0, and no palette, is cheaper to upload again than to keep. */
    private static final long MIN_RESIDENT_BYTES = 64 << 10;

    /** Strips of one level of one layer that make a rectangle. */
    private static final class Job {
        int layer;
        int level;
        int first;
        int end;
        long rect;

        /** Whether some image has had these bytes before. */
        boolean wasRead;

        final Slice slice = new Slice();
    }

    private final Gatherer gatherer;
    private final UploadLadder ladder;
    private final Staging staging;
    private final TextureDecoder decoder;
    private final Plan plan;
    private final boolean keepsTexels;
    private final Tally tally;
    private final ObjectArrayList<Job> jobs = new ObjectArrayList<>();
    private int jobCount;
    private final BitSet wanted = new BitSet();
    private final Span span = new Span();
    private final Slice part = new Slice();

    TextureLoader(
            Gatherer gatherer,
            UploadLadder ladder,
            Staging staging,
            TextureDecoder decoder,
            Plan plan,
            Options options,
            Tally tally) {
        this.gatherer = gatherer;
        this.ladder = ladder;
        this.staging = staging;
        this.decoder = decoder;
        this.plan = plan;
        this.tally = tally;
        keepsTexels = options.get(Option.RESIDENT_TEXELS);
    }

    void check(Texture texture) {
        decoder.kernelFor(texture);
    }

    boolean wouldEndPass(CachedTexture cached, SurfaceBinding binding) {
        listJobs(cached, binding);
        for (int i = 0; i < jobCount; i++) {
            if (cached.image().isReadByOpenPass(footprint(cached, jobs.get(i)))) {
                return true;
            }
        }
        return false;
    }

    /** Each step is taken for all jobs before the next, so that they share its barrier. The texture has been collected. */
    void load(CachedTexture cached, SurfaceBinding binding) {
        listJobs(cached, binding);
        ResolvedTexture source = binding.texture();
        for (int i = 0; i < jobCount; i++) {
            place(cached, source, jobs.get(i));
        }
        decoder.begin();
        for (int i = 0; i < jobCount; i++) {
            Job job = jobs.get(i);
            decoder.decode(
                    cached, source, job.level, job.rect, cached.levels[job.level].startByte(job.first), job.slice);
        }
        for (int i = 0; i < jobCount; i++) {
            Job job = jobs.get(i);
            boolean layered = cached.texture.levelsAreLayers();
            plan.copyToLevel(
                    job.slice,
                    cached.image(),
                    layered ? 0 : job.level,
                    layered ? job.level : job.layer,
                    job.rect,
                    footprint(cached, job));
            int base = cached.firstStrip(job.layer, job.level);
            cached.current.loaded(base + job.first, base + job.end);
            cached.unread.clear(base + job.first, base + job.end);
            if (i == 0 || partOf(cached, job) != partOf(cached, jobs.get(i - 1))) {
                tally.count(job.wasRead && source.palette != null ? Counter.PALETTE_LOOKUPS : Counter.TEXTURE_LOADS);
            }
        }
    }

    private static int partOf(CachedTexture cached, Job job) {
        return Parts.of(cached.texture, job.layer, job.level);
    }

    private static long footprint(CachedTexture cached, Job job) {
        return ResolvedTexture.footprint(partOf(cached, job), job.rect);
    }

    private void listJobs(CachedTexture cached, SurfaceBinding binding) {
        jobCount = 0;
        for (int layer = 0; layer < cached.texture.layers(); layer++) {
            for (int level = 0; level < cached.levels.length && layer < cached.texture.layers(level); level++) {
                wanted.clear();
                if (layer + level > 0 || binding.readsAll) {
                    want(cached, layer, level, Rects.ALL);
                } else {
                    for (int i = 0; i < binding.promisedRects.size(); i++) {
                        want(cached, layer, level, binding.readRects().getLong(i));
                    }
                }
                listWanted(cached, layer, level);
            }
        }
    }

    private void want(CachedTexture cached, int layer, int level, long rect) {
        Strips strips = cached.levels[level];
        int base = cached.firstStrip(layer, level);
        long columns = rect == Rects.ALL ? Strips.ALL_COLUMNS : strips.columnsOf(rect);
        for (int strip = strips.firstOf(rect), end = strips.endOf(rect); strip < end; strip++) {
            if (cached.current.lacks(base + strip, columns) && strips.meets(strip, rect)) {
                wanted.set(strip);
            }
        }
    }

    private void listWanted(CachedTexture cached, int layer, int level) {
        Strips strips = cached.levels[level];
        int base = cached.firstStrip(layer, level);
        for (int first = wanted.nextSetBit(0), end; first >= 0; first = wanted.nextSetBit(end)) {
            end = strips.endOfRect(first, wanted.nextClearBit(first));
            long rect = strips.rect(first, end);
            if (rect == Rects.EMPTY) {
                // Morton order rounds a level up, and the image has none of this.
                cached.current.loaded(base + first, base + end);
                cached.unread.clear(base + first, base + end);
                continue;
            }
            if (jobCount == jobs.size()) {
                jobs.add(new Job());
            }
            Job job = jobs.get(jobCount++);
            int unread = cached.unread.nextSetBit(base + first);
            job.wasRead = unread < 0 || unread >= base + end;
            job.layer = layer;
            job.level = level;
            job.first = first;
            job.end = end;
            job.rect = rect;
        }
    }

    /** Points the job's slice at its guest bytes. Those that are not mapped are zero. */
    private void place(CachedTexture cached, ResolvedTexture source, Job job) {
        long from = cached.levels[job.level].startByte(job.first);
        long to = Math.min(cached.levels[job.level].endByte(job.end), cached.value.sizeBytes(job.level));
        if (!source.hasHoles()) {
            span.setToPart(source.runs.get(partOf(cached, job)).span, from, to);
            note(source, job);
            if (suitsMirror(source, job) && ladder.placeInMirror(span, 1, UploadLadder.Versions.NONE, job.slice)) {
                tally.count(Counter.RESIDENT_TEXEL_READS);
            } else {
                staging.reserve(Kernel.wholeWords(to - from), decoder.alignment, job.slice);
                gatherer.gatherCollected(span, job.slice);
            }
            return;
        }
        staging.reserve(Kernel.wholeWords(to - from), decoder.alignment, job.slice);
        long filled = from;
        for (int i = 0; i < source.runs.size(); i++) {
            ResolvedTexture.Run run = source.runs.get(i);
            long start = Math.max(from, run.offset);
            long end = Math.min(to, run.offset + run.span.bytes());
            if (run.part == partOf(cached, job) && start < end) {
                zero(job.slice, filled - from, start - from);
                span.setToPart(run.span, start - run.offset, end - run.offset);
                note(source, job);
                part.set(job.slice.buffer(), job.slice.offset + start - from, end - start);
                gatherer.gatherCollected(span, part);
                filled = end;
            }
        }
        zero(job.slice, filled - from, to - from);
    }

    private void note(ResolvedTexture source, Job job) {
        if (job.wasRead && source.palette != null) {
            tally.note(Cause.PALETTE_LOOKUP, source.palette);
        } else {
            tally.note(Cause.TEXTURE_LOAD, span);
        }
    }

    /** New bytes stay out of a mirror that is still being read, since each such write would cost barriers of its own. */
    private boolean suitsMirror(ResolvedTexture source, Job job) {
        if (!keepsTexels || (source.palette == null && source.texture.sizeBytes(0) < MIN_RESIDENT_BYTES)) {
            return false;
        }
        BackingState backing = BackingState.of(span.backing(0));
        long start = span.start(0);
        long end = span.end(0);
        Mirror mirror = backing.mirrors.containing(start);
        return job.wasRead
                || mirror == null
                || backing.mirrored.intersects(start, end)
                || Gatherer.isGpuOwned(span)
                || !mirror.buffer.isBusy(start - mirror.start, Math.min(end, mirror.end) - mirror.start);
    }

    private static void zero(Slice slice, long from, long to) {
        ByteBuffer mapped = slice.buffer().mapped();
        for (long at = slice.offset + from; at < slice.offset + to; at++) {
            mapped.put((int) at, (byte) 0);
        }
    }
}
