/** The integer set library, through the foreign function API. No pointer leaves this package. */
@NullMarked
package dev.afina.polyhedral.isl;

import org.jspecify.annotations.NullMarked;
