/** Accounts for a whole run: where its time goes, what was won, and what blocks the rest. */
@NullMarked
package dev.afina.tuner.account;

import org.jspecify.annotations.NullMarked;
