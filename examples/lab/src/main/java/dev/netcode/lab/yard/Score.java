package dev.netcode.lab.yard;

/** A kind with no position, which reaches everyone, as do its bells. */
record Score(int bells) {}
