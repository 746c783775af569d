/** The out folder, which Afina shares with the user: its lock, its files and its winner. */
@NullMarked
package dev.afina.tuner.out;

import org.jspecify.annotations.NullMarked;
