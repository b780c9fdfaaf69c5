package dev.netcode.udp.noise;

/** One end's ciphers after a handshake. */
public record SessionKeys(CipherState sending, CipherState receiving) {}
