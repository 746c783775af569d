package dev.afina.layout.store;

import dev.afina.layout.profile.Profile;
import java.util.OptionalDouble;

/**
 * One profiled run.
 *
 * @param label its arguments, or the file that it was imported from
 * @param seconds empty if it is not known
 */
public record Recording(String label, OptionalDouble seconds, Profile profile) {}
