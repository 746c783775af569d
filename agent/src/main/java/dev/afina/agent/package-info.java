/** The Java agent: its entry, and the files that it writes. */
@NullMarked
package dev.afina.agent;

import org.jspecify.annotations.NullMarked;
