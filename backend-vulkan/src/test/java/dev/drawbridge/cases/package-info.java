/**
 * Faults that real emulators shipped, each reduced to a few guest commands and the picture or bytes that they must give.
 *
 * <p>Each runs in every {@link dev.drawbridge.cases.Configuration} on a {@link dev.drawbridge.cases.Machine}, with
 * validation on. The oracle would find most of them by chance; here they have names.
 */
package dev.drawbridge.cases;
