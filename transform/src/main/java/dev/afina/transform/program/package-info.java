/** What holds across procedures: the call graph, and the sections of arrays that code reads. */
@NullMarked
package dev.afina.transform.program;

import org.jspecify.annotations.NullMarked;
