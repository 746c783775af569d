/** Where a run spends its time, by sampling. */
@NullMarked
package dev.afina.exec.profile;

import org.jspecify.annotations.NullMarked;
