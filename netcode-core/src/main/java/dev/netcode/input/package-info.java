/**
 * Carries inputs from the client frame that reads them to the server tick that simulates them. One
 * input travels like this:
 *
 * <ol>
 *   <li>{@link dev.netcode.input.InputSender#frame} rounds it to a {@linkplain dev.netcode.schema
 *       row of lanes}, and adds a {@link dev.netcode.input.ViewClaim}: what the player was looking
 *       at.
 *   <li>{@code InputSender.nextTick} gives it a tick, and returns it for the client to predict
 *       with.
 *   <li>{@code InputSender.write} puts it in each packet until it can no longer be in time, as
 *       {@code InputFormat} describes.
 *   <li>{@link dev.netcode.input.InputReceiver#read} stores it in an {@code InputBuffer}.
 *   <li>At its tick, {@code InputReceiver.take} returns it for the server to simulate.
 *   <li>{@link dev.netcode.input.InputReceiver#writeAcknowledgement} tells the client how early it
 *       came, and an {@link dev.netcode.input.ArrivalListener} passes that to the prediction clock.
 * </ol>
 *
 * <p>The sessions in {@code dev.netcode.protocol} write and read the packets. {@code GameServer}
 * takes each input through {@code ServerSession.takeInput}, and sets it on the entity that the
 * player controls.
 *
 * <p>A <em>press</em>, such as a jump, must happen exactly once. So each also has a <em>serial</em>
 * number, waits in a {@code PressQueue} at both ends, and is resent until it is acknowledged. The
 * <em>epoch</em> counts the backward jumps of the client's clock, after which it uses ticks again.
 */
@NullMarked
package dev.netcode.input;

import org.jspecify.annotations.NullMarked;
