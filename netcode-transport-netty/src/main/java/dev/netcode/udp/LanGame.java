package dev.netcode.udp;

/**
 * A game that a {@link LanBrowser} has found. Anyone on the network can announce one, under any
 * name. The name and the version are each one line of at most 64 bytes of UTF-8, with no control or
 * direction-changing characters. They may be empty, and may look like markup, so draw them as plain
 * text.
 *
 * @param name what the host calls it
 * @param version the version of the host's game. Games of other versions are listed too, so that a
 *     menu can say why they cannot be joined.
 * @param players how many play, as the host last said
 * @param invite what to give to {@link UdpClient#builder(Invite)}. It includes the address from
 *     which the host answered, so it may differ from the host's own copy.
 */
public record LanGame(String name, String version, int players, Invite invite) {
  /** Leaves the invite out, because it holds a password. */
  @Override
  public String toString() {
    return "LanGame[name=" + name + ", version=" + version + ", players=" + players + "]";
  }
}
