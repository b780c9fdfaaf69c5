package dev.netcode.client;

/**
 * Switches for seeing what each technique does. They change only {@link EntityView#rendered()}.
 *
 * @param prediction if false, predicted entities are drawn at the server's newest state
 * @param smoothing if false, corrections snap
 * @param interpolation if false, other entities are drawn at their newest snapshot
 */
public record Drawing(boolean prediction, boolean smoothing, boolean interpolation) {
  /** Everything on, which is the default. */
  public static final Drawing NORMAL = new Drawing(true, true, true);
}
