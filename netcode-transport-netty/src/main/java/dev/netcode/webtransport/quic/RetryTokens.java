package dev.netcode.webtransport.quic;

import dev.netcode.udp.protocol.AddressGroup;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.Shard;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;

/**
 * Makes a browser prove its address before the server keeps anything or signs anything for it, and
 * then holds it to the handshake budget. A token is the UDP handshake's cookie, followed by the
 * connection id that the browser first chose, which QUIC needs back.
 */
final class RetryTokens implements QuicTokenHandler {
  private static final int INVALID = -1;

  /** Whether datagrams are piling up unread, in which case only newcomers get a handshake. */
  boolean behind;

  private final Shard shard;
  private final Drops drops;

  RetryTokens(Shard shard, Drops drops) {
    this.shard = shard;
    this.drops = drops;
  }

  @Override
  public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress from) {
    out.writeLong(shard.cookies.issue(ByteBufUtil.hashCode(connectionId), from, System.nanoTime()));
    out.writeBytes(connectionId, connectionId.readerIndex(), connectionId.readableBytes());
    return true;
  }

  @Override
  public int validateToken(ByteBuf token, InetSocketAddress from) {
    long nowNanos = System.nanoTime();
    if (!isAuthentic(token.duplicate(), from, nowNanos)) {
      drops.count(Drop.BAD_COOKIE);
      return INVALID;
    }
    if (!shard.quota.tryHandshake(AddressGroup.of(from), behind, nowNanos)) {
      drops.count(Drop.HANDSHAKE_BUDGET);
      return INVALID;
    }
    return Long.BYTES;
  }

  @Override
  public int maxTokenLength() {
    return Long.BYTES + Quic.MAX_CONN_ID_LEN;
  }

  private boolean isAuthentic(ByteBuf token, InetSocketAddress from, long nowNanos) {
    if (token.readableBytes() < Long.BYTES || token.readableBytes() > maxTokenLength()) {
      return false;
    }
    long cookie = token.readLong();
    return shard.cookies.isValid(cookie, ByteBufUtil.hashCode(token), from, nowNanos);
  }
}
