/**
 * Key agreement and encryption: Noise_NX_25519_AESGCM_SHA256 on the JDK's primitives. Start from
 * {@code NxHandshake}.
 */
@NullMarked
package dev.netcode.udp.noise;

import org.jspecify.annotations.NullMarked;
