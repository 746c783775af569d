/** The messages between the agent and its scheduler, and the calling convention of routines. */
@NullMarked
package dev.afina.bytecode.protocol;

import org.jspecify.annotations.NullMarked;
