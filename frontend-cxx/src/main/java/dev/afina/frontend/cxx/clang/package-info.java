/** clang's typed syntax tree, through libclang. */
@NullMarked
package dev.afina.frontend.cxx.clang;

import org.jspecify.annotations.NullMarked;
