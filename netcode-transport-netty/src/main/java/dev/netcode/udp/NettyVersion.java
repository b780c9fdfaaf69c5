package dev.netcode.udp;

import io.netty.channel.IoEventLoop;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.util.concurrent.ThreadAwareExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Turns an old Netty into an error that names it, before a missing class can end an I/O thread.
 *
 * <p>It looks for classes that came with 4.2, because shading loses the files that hold Netty's
 * version. It looks in each module that has one, because a build may mix versions.
 */
final class NettyVersion {
  private NettyVersion() {}

  static void require() {
    List<String> outdated = new ArrayList<>();
    if (!exists(() -> ThreadAwareExecutor.class)) {
      outdated.add("netty-common");
    }
    if (!exists(() -> IoEventLoop.class)) {
      outdated.add("netty-transport");
    }
    if (exists(() -> Epoll.class) && !exists(() -> EpollIoHandler.class)) {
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

  private static boolean exists(Supplier<Class<?>> type) {
    try {
      var unused = type.get();
      return true;
    } catch (LinkageError absent) {
      return false;
    }
  }
}
