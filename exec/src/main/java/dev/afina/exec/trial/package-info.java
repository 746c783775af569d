/** One run of a workload as plain data, and what runs it. */
@NullMarked
package dev.afina.exec.trial;

import org.jspecify.annotations.NullMarked;
