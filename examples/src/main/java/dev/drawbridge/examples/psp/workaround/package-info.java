/**
 * Work-rounds: each class here, and each shader in this package's resources, stands in for something that the library
 * lacks, and says what. With that in the library, the file can go.
 */
@NullMarked
package dev.drawbridge.examples.psp.workaround;

import org.jspecify.annotations.NullMarked;
