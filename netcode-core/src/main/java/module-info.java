/** Prediction, reconciliation, interpolation, replication and messages. */
module dev.netcode.core {
  requires transitive org.jspecify;
  requires org.slf4j;

  exports dev.netcode.field;
  exports dev.netcode.math;
  exports dev.netcode.transport;
  exports dev.netcode.game;
  exports dev.netcode.report;
  exports dev.netcode.client;
  exports dev.netcode.server;
  exports dev.netcode.session to
      dev.netcode.transport.netty,
      dev.netcode.browser;
  exports dev.netcode.bridge to
      dev.netcode.testkit;

  uses dev.netcode.schema.GeneratedRecords;
}
