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
    return newGroup(1);
  }

  EventLoopGroup newGroup(int threads) {
    assumeTrue(this == NIO || Epoll.isAvailable(), "epoll needs Linux");
    return new MultiThreadIoEventLoopGroup(
        threads, this == NIO ? NioIoHandler.newFactory() : EpollIoHandler.newFactory());
  }
}
