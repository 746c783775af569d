/** Lowers a nest back to bytecode that HotSpot compiles soon and well. */
@NullMarked
package dev.afina.bytecode.lower;

import org.jspecify.annotations.NullMarked;
