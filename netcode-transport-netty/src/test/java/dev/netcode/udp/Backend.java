package dev.netcode.udp;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;

/** The two ways to run a socket. */
enum Backend {
  NIO,
  EPOLL;

  EventLoopGroup newGroup() {
    assumeTrue(this == NIO || Epoll.isAvailable(), "epoll needs Linux");
    return new MultiThreadIoEventLoopGroup(
        1, this == NIO ? NioIoHandler.newFactory() : EpollIoHandler.newFactory());
  }
}
