module walk {
  requires dev.netcode.testkit;
  requires org.junit.jupiter.api;

  opens walk to
      dev.netcode.core;
}
