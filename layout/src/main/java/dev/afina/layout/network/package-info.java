/** The Bayesian network of Assis's thesis (2005), whose figures and equations the comments cite. */
@NullMarked
package dev.afina.layout.network;

import org.jspecify.annotations.NullMarked;
