package dev.netcode.udp.protocol;

/**
 * What a relay allows. An address is an IPv4 address or an IPv6 /64.
 *
 * @param guestBytesPerSecond for each guest, in each direction
 * @param bytesPerSecond for all guests together
 * @param idleNanos how long a silent host or guest is remembered
 */
public record RelayLimits(
    int hosts,
    int hostsPerAddress,
    int guestsPerHost,
    int guestsPerAddress,
    int guestBytesPerSecond,
    int bytesPerSecond,
    long idleNanos) {
  public static final RelayLimits DEFAULT =
      new RelayLimits(1024, 8, 64, 32, 300_000, 12_500_000, 15_000_000_000L);

  public RelayLimits {
    SessionSettings.requireBetween("maxHosts", hosts, 1, 1 << 20);
    SessionSettings.requireBetween("maxHostsPerAddress", hostsPerAddress, 1, 1 << 20);
    SessionSettings.requireBetween("maxGuestsPerHost", guestsPerHost, 1, HostTraversal.MAX_GUESTS);
    SessionSettings.requireBetween("maxGuestsPerAddress", guestsPerAddress, 1, 1 << 20);
    SessionSettings.requireBetween(
        "maxGuestBytesPerSecond", guestBytesPerSecond, 16_000, Integer.MAX_VALUE);
    SessionSettings.requireBetween("maxBytesPerSecond", bytesPerSecond, 16_000, Integer.MAX_VALUE);
    SessionSettings.requireBetween("idleTimeout in seconds", idleNanos / 1_000_000_000, 5L, 3600L);
  }
}
