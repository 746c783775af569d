/** Times Afina beside gcc, Graphite, Polly and OpenBLAS on the programs in bench/programs. */
@NullMarked
package dev.afina.bench;

import org.jspecify.annotations.NullMarked;
