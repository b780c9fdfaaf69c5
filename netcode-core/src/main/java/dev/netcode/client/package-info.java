/**
 * The client, which predicts its own entities and draws the others delayed. Start from {@link
 * dev.netcode.client.GameClient}. {@code ClientLoop} runs each frame. {@code ReceivedEntityRouter}
 * and {@code Scene} turn received entities into views, and {@code EntityPresenter} computes what is
 * drawn.
 */
@NullMarked
package dev.netcode.client;

import org.jspecify.annotations.NullMarked;
