/** The certificates that a server shows to browsers. Start from {@code Certificates}. */
@NullMarked
package dev.netcode.webtransport.tls;

import org.jspecify.annotations.NullMarked;
