/** What instrumented methods call, and what those calls have measured. */
@NullMarked
package dev.afina.agent.probe;

import org.jspecify.annotations.NullMarked;
