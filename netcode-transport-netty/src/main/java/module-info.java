/** Encrypted UDP connections on Netty, and WebTransport for browsers. */
module dev.netcode.transport.netty {
  requires transitive dev.netcode.core;
  requires transitive io.netty.transport;
  requires io.netty.buffer;
  requires io.netty.common;
  requires org.slf4j;
  requires static io.netty.transport.classes.epoll;
  requires static org.bouncycastle.provider;
  requires static io.netty.codec.classes.quic;
  requires static io.netty.codec.http3;
  requires static io.netty.codec;
  requires static io.netty.handler;
  requires static io.netty.pkitesting;

  exports dev.netcode.udp;
  exports dev.netcode.webtransport;
  exports dev.netcode.udp.simulation to
      dev.netcode.testkit;
}
