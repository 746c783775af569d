/** The loops that have a probe, as the program's threads meet them. */
@NullMarked
package dev.afina.agent.site;

import org.jspecify.annotations.NullMarked;
