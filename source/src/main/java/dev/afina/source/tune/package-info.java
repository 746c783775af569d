/** The engine that tunes source: profile, search, check and confirm. */
@NullMarked
package dev.afina.source.tune;

import org.jspecify.annotations.NullMarked;
