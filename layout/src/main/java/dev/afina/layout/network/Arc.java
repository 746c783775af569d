package dev.afina.layout.network;

/** An edge of the graph, from a parent to its child. */
public record Arc(Node parent, Node child) {}
