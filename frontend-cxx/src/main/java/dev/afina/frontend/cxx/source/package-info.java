/** What the code around a nest means for it: names, pragmas, templates and other builds. */
@NullMarked
package dev.afina.frontend.cxx.source;

import org.jspecify.annotations.NullMarked;
