/** How often each edge of a binary was taken, and BOLT's files for that. */
@NullMarked
package dev.afina.layout.profile;

import org.jspecify.annotations.NullMarked;
