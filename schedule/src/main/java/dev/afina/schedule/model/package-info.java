/** The polyhedral model of a nest: statements, their domains and references, and dependences. */
@NullMarked
package dev.afina.schedule.model;

import org.jspecify.annotations.NullMarked;
