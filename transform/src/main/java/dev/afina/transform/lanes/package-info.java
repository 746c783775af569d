/**
 * Runs the iterations of an outer loop in the lanes of a vector, as ISPC does. It needs no solver,
 * so it takes bodies of any length. Start at {@link dev.afina.transform.lanes.LaneVectorizer}.
 */
@NullMarked
package dev.afina.transform.lanes;

import org.jspecify.annotations.NullMarked;
