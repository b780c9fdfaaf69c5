package dev.netcode.udp;

import dev.netcode.udp.protocol.SessionSettings;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings that {@link UdpServer.Builder} and {@link UdpClient.Builder} have in common.
 *
 * @param <B> the builder's own type, which each setter returns
 */
public abstract class UdpBuilder<B extends UdpBuilder<B>> {
  private Duration timeout;
  private Duration resumeGrace;
  private int datagramsPerSecond;
  private @Nullable EventLoopGroup group;

  UdpBuilder(SessionSettings defaults) {
    NettyVersion.require();
    timeout = defaults.timeout();
    resumeGrace = defaults.resumeGrace();
    datagramsPerSecond = defaults.datagramsPerSecond();
  }

  /**
   * Sets the silence after which a connection is reconnecting. On a client, it is also how long the
   * name lookup and the handshake may each take. Default: 10 s.
   */
  public B timeout(Duration timeout) {
    this.timeout = timeout;
    return self();
  }

  /** Sets how long after the timeout a connection may still resume. Default: 20 s. */
  public B resumeGrace(Duration resumeGrace) {
    this.resumeGrace = resumeGrace;
    return self();
  }

  /** Runs on the caller's NIO or epoll group, and leaves it running. Default: a new thread. */
  public B eventLoopGroup(EventLoopGroup group) {
    this.group = group;
    return self();
  }

  /**
   * Sets how many datagrams a second this end takes from one connection. Default: 2,000 on a
   * server, and 20,000 on a client.
   */
  public B maxDatagramsPerSecond(int datagrams) {
    datagramsPerSecond = datagrams;
    return self();
  }

  SessionSettings sessionSettings() {
    return new SessionSettings(timeout, resumeGrace, datagramsPerSecond);
  }

  @Nullable EventLoopGroup group() {
    return group;
  }

  @SuppressWarnings("unchecked") // Both subclasses give their own type as B.
  private B self() {
    return (B) this;
  }
}
