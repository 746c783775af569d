/** Makes archives of a program's classes that can never stand in for changed jars. */
@NullMarked
package dev.afina.jit.archive;

import org.jspecify.annotations.NullMarked;
