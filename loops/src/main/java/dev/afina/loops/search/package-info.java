/** The engine that tunes source: profile, search, check and confirm. */
@NullMarked
package dev.afina.loops.search;

import org.jspecify.annotations.NullMarked;
