/** Encrypted UDP connections on Netty. */
module dev.netcode.transport.netty {
  requires transitive dev.netcode.core;
  requires transitive io.netty.transport;
  requires io.netty.buffer;
  requires io.netty.common;
  requires org.slf4j;
  requires static io.netty.transport.classes.epoll;
  requires static org.bouncycastle.provider;

  exports dev.netcode.udp;
  exports dev.netcode.udp.simulation to
      dev.netcode.testkit;
}
