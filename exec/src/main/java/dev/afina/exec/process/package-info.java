/** Child processes that have a time limit, and whose whole tree dies with Afina. */
@NullMarked
package dev.afina.exec.process;

import org.jspecify.annotations.NullMarked;
