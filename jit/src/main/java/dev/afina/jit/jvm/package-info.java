/** The user's JVM: its command, its settings, and the jvm.args that changes them. */
@NullMarked
package dev.afina.jit.jvm;

import org.jspecify.annotations.NullMarked;
