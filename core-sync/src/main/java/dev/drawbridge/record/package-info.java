/**
 * The front end, shared by all backends.
 *
 * <p>A state call only <em>stores</em> its arguments and marks them <em>dirty</em>. A command then <em>checks</em> the dirty state that its program uses,
 * works out which bytes it <em>consumes</em>, <em>resolves</em> them against the current mappings, and only then hands
 * itself to the engine: a refusal comes before any change. Commands and other threads' requests reach the engine through
 * one {@link dev.drawbridge.record.Gate}.
 */
package dev.drawbridge.record;
