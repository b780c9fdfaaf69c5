package dev.netcode.udp;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.ThreadAwareExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Turns an old Netty into an error that names it, before a missing class can end an I/O thread.
 *
 * <p>It asks whether an old class has the supertype that 4.2 gave it. Netty's version files are
 * lost in shading, and a new class may be present while a 4.1 jar earlier on the class path hides
 * the rest. It asks in several modules, because a build may mix versions.
 */
final class NettyVersion {
  private NettyVersion() {}

  @SuppressWarnings("deprecation") // These groups are in both versions.
  static void require() {
    List<String> outdated = new ArrayList<>();
    if (!holds(() -> ThreadAwareExecutor.class.isAssignableFrom(EventExecutor.class))) {
      outdated.add("netty-common");
    }
    if (!holds(() -> IoEventLoopGroup.class.isAssignableFrom(NioEventLoopGroup.class))) {
      outdated.add("netty-transport");
    }
    if (holds(() -> EventLoopGroup.class.isAssignableFrom(EpollEventLoopGroup.class))
        && !holds(() -> IoEventLoopGroup.class.isAssignableFrom(EpollEventLoopGroup.class))) {
      outdated.add("netty-transport-classes-epoll");
    }
    if (!outdated.isEmpty()) {
      throw new IllegalStateException(
          "The UDP transport needs Netty 4.2, but these modules are older or missing: "
              + String.join(", ", outdated)
              + ". Another dependency may have brought in Netty 4.1. Import version 4.2 of"
              + " io.netty:netty-bom in your build, ahead of any other BOM");
    }
  }

  private static boolean holds(BooleanSupplier question) {
    try {
      return question.getAsBoolean();
    } catch (LinkageError absent) {
      return false;
    }
  }
}
