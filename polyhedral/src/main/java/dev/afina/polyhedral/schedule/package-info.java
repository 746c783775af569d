/** Chooses a schedule for a model. Nothing here has to be right: the next phase proves it. */
@NullMarked
package dev.afina.polyhedral.schedule;

import org.jspecify.annotations.NullMarked;
