/** The methods in jars and class folders. */
@NullMarked
package dev.afina.jit.scan;

import org.jspecify.annotations.NullMarked;
