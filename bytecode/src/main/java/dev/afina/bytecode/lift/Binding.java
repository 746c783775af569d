package dev.afina.bytecode.lift;

/**
 * Where a routine finds a variable.
 *
 * @param descriptor of what the slot holds
 * @param length whether the variable stands for the lengths of that array, or of its rows
 */
public record Binding(int slot, String descriptor, boolean length) {}
