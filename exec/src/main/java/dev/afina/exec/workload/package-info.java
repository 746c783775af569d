/** What to build and run, as afina.toml describes it. */
@NullMarked
package dev.afina.exec.workload;

import org.jspecify.annotations.NullMarked;
