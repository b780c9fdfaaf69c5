module walk {
  requires dev.netcode.testkit;
  requires org.junit.jupiter.api;
  // Otherwise Surefire puts the launcher on the class path, which the testkit cannot read.
  requires org.junit.platform.launcher;

  opens walk to
      dev.netcode.core;
}
