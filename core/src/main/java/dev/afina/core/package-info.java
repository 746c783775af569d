/** Workloads, trials, statistics, the race and the history. Knows no engine. */
@NullMarked
package dev.afina.core;

import org.jspecify.annotations.NullMarked;
