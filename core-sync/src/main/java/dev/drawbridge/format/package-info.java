/**
 * What the API's values mean: formats, encodings and limits. With those values it is the lowest layer, and knows nothing of
 * devices or memory.
 *
 * <p>Nothing here is public API.
 */
package dev.drawbridge.format;
