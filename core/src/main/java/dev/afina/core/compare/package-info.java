/** Whether two runs gave the same results. */
@NullMarked
package dev.afina.core.compare;

import org.jspecify.annotations.NullMarked;
