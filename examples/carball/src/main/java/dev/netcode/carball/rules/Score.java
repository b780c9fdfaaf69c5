package dev.netcode.carball.rules;

/** The goals of each team. */
public record Score(int blue, int orange) {}
