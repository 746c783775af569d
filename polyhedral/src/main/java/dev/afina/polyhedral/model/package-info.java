/** The polyhedral model of a nest: statements, their domains and references, and dependences. */
@NullMarked
package dev.afina.polyhedral.model;

import org.jspecify.annotations.NullMarked;
