package dev.afina.source.fortran.write;

import dev.afina.source.fortran.scan.Listing;
import java.util.List;
import java.util.Set;

/**
 * What a writer must know about the place of a nest.
 *
 * @param original the author's lines
 * @param hiddenIntrinsics those that must be declared again before generated code can call them
 * @param undeclared the implicitly typed variables that must be named before any block opens
 */
public record Placement(
    Listing.Span original,
    Style style,
    Set<String> takenNames,
    Set<String> hiddenIntrinsics,
    List<String> undeclared) {}
