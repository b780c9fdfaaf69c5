/**
 * The client, which predicts its own entities and draws the others delayed. Start from {@link
 * dev.netcode.client.GameClient}.
 */
@NullMarked
package dev.netcode.client;

import org.jspecify.annotations.NullMarked;
