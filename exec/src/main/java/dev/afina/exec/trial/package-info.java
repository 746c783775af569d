/** A configuration, a trial of it and its outcome, as plain data that can be sent elsewhere. */
@NullMarked
package dev.afina.exec.trial;

import org.jspecify.annotations.NullMarked;
