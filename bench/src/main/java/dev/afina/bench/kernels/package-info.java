/**
 * Plain Java programs for `afina speculate`, written as textbooks have them. Each prints a checksum
 * of all bits of its result.
 */
@NullMarked
package dev.afina.bench.kernels;

import org.jspecify.annotations.NullMarked;
