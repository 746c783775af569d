/** What can be done with each nest of many files, as plain data. */
@NullMarked
package dev.afina.loops.survey;

import org.jspecify.annotations.NullMarked;
