/** Runs a game through a seeded bad network and shows why it fails. */
module dev.netcode.testkit {
  requires transitive dev.netcode.core;
  requires dev.netcode.transport.netty;
  requires transitive org.assertj.core;
  requires org.junit.platform.launcher;
  requires com.google.gson;
  requires org.apache.commons.csv;
  requires org.apache.commons.io;
  requires org.objectweb.asm;
  requires org.slf4j;
  requires static transitive org.junit.jupiter.api;

  exports dev.netcode.testkit;
  exports dev.netcode.testkit.motor;
  exports dev.netcode.testkit.network;
  exports dev.netcode.testkit.sweep;
  exports dev.netcode.testkit.replay;
  exports dev.netcode.testkit.report;
  exports dev.netcode.testkit.transport;

  provides org.junit.platform.launcher.TestExecutionListener with
      dev.netcode.testkit.report.junit.FailedTestReports;
}
