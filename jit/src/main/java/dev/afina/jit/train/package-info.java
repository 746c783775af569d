/** Runs programs under many plans, and labels each method with those that suit it. */
@NullMarked
package dev.afina.jit.train;

import org.jspecify.annotations.NullMarked;
