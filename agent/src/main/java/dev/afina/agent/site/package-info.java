/** Loops with a probe, and what the program's threads do when a probe fires. */
@NullMarked
package dev.afina.agent.site;

import org.jspecify.annotations.NullMarked;
