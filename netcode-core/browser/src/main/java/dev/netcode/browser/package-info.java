/**
 * Connects a client that runs in a browser to its server. Start from {@link
 * dev.netcode.browser.WebTransportClient}.
 */
@NullMarked
package dev.netcode.browser;

import org.jspecify.annotations.NullMarked;
