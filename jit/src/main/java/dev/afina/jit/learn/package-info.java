/** Models that predict a method's plan from its features. */
@NullMarked
package dev.afina.jit.learn;

import org.jspecify.annotations.NullMarked;
