/** Drivers for real Java programs. Each takes a seed and a size, and prints what it computed. */
@NullMarked
package dev.afina.workloads;

import org.jspecify.annotations.NullMarked;
