package dev.netcode.webtransport;

import io.netty.handler.codec.quic.Quic;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a missing optional dependency into an error that names it, before a class fails to load.
 */
final class OptionalLibraries {
  private OptionalLibraries() {}

  static void require(boolean makesCertificates) {
    List<String> missing = new ArrayList<>();
    if (isMissing("io.netty.handler.codec.http3.Http3Settings")
        || isMissing("io.netty.handler.codec.quic.QuicChannel")) {
      missing.add("io.netty:netty-codec-http3");
    }
    if (makesCertificates && isMissing("io.netty.pkitesting.CertificateBuilder")) {
      missing.add("io.netty:netty-pkitesting");
    }
    if (!missing.isEmpty()) {
      throw new IllegalStateException(
          "To take browsers, add "
              + String.join(" and ", missing)
              + " to the server's dependencies, at the version of its other Netty jars and no"
              + " older than 4.2.21. On the module path, also pass --add-modules ALL-MODULE-PATH");
    }
    if (!Quic.isAvailable()) {
      throw new IllegalStateException(
          "Netty's native QUIC library did not load. Add io.netty:netty-codec-native-quic with"
              + " this machine's classifier, such as linux-x86_64. On the module path, also pass"
              + " --add-modules ALL-MODULE-PATH",
          Quic.unavailabilityCause());
    }
  }

  private static boolean isMissing(String className) {
    try {
      Class.forName(className, false, OptionalLibraries.class.getClassLoader());
      return false;
    } catch (ClassNotFoundException | LinkageError absent) {
      return true;
    }
  }
}
