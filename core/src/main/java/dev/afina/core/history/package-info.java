/** What earlier runs measured, in one SQLite file. */
@NullMarked
package dev.afina.core.history;

import org.jspecify.annotations.NullMarked;
