package dev.netcode.schema;

/** A component, such as {@code items[2].count}, in which two states differ. */
public record Difference(String field, Object predicted, Object actual) {}
