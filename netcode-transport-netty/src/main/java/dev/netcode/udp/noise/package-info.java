/** Noise_NX_25519_AESGCM_SHA256 on the JDK's primitives. */
@NullMarked
package dev.netcode.udp.noise;

import org.jspecify.annotations.NullMarked;
