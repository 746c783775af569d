/** The features and nano-patterns of methods, after Mignon (2017). */
@NullMarked
package dev.afina.bytecode;

import org.jspecify.annotations.NullMarked;
