/** What earlier runs measured, in one SQLite file. */
@NullMarked
package dev.afina.tuner.history;

import org.jspecify.annotations.NullMarked;
