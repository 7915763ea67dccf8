/**
 * What stands behind guest memory. Shared with Drawbridge's other modules only; it may change in any release.
 *
 * <p>The <em>client</em> is the one device attached to an address space. It has a lock of its own, and whatever is
 * called single-threaded here runs under that lock.
 *
 * <p><b>Mappings.</b> A mapping is a {@code Range}. A change <em>cuts</em> the ranges it touches, replaces them by new
 * ones and <em>publishes</em> a {@code Lease}: an immutable tree that shares all else with the lease before it. The
 * client <em>pins</em> each range that it uses with its batch's ticket. The change is then <em>released</em>: the client
 * is asked for those tickets, they are waited for, and backing bytes that lost their last mapping are written back and
 * forgotten. The registry's lock is never held while the client is called, so neither can wait for the other.
 *
 * <p><b>Bytes.</b> Writes are tracked by backing offset, which makes aliases free. Any thread <em>reports</em> CPU
 * writes; the client <em>collects</em> them, and keeps the {@code Ownership} of what the GPU wrote. All these sets have
 * one geometry, {@code Leaves}: a bit for each byte, 64 words to a page, 64 pages to a leaf. Hooks only <em>mark</em> their
 * stores, in the pages that the client <em>watches</em>, and it <em>absorbs</em> the marks as reports when it collects there.
 *
 * <p><b>Imports.</b> Ranges that continue each other in guest and in host memory form a <em>run</em>, which is cut at
 * the edges of aligned <em>windows</em> and imported as one. A run depends on nothing outside its windows, so a
 * <em>refresh</em> diffs two leases and <em>checks</em> only imports in windows that changed. An import that is no
 * longer right is <em>retired</em>, and <em>reaped</em> when its last batch has completed.
 */
@NullMarked
package dev.drawbridge.memory.internal;

import org.jspecify.annotations.NullMarked;
