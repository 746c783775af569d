/** What each method took in one run, to compile and to execute. */
@NullMarked
package dev.afina.jit.profile;

import org.jspecify.annotations.NullMarked;
