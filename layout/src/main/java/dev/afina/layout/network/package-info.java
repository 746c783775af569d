/** The Bayesian network of Assis (2005), and its most probable path. */
@NullMarked
package dev.afina.layout.network;

import org.jspecify.annotations.NullMarked;
