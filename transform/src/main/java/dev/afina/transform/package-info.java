/** Questions about a nest's tree, and rewrites that bring it closer to the polyhedral model. */
@NullMarked
package dev.afina.transform;

import org.jspecify.annotations.NullMarked;
