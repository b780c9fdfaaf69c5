package dev.netcode.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.Press;
import dev.netcode.schema.RecordRole;
import dev.netcode.schema.Reflected;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A sender and a receiver at 60 Hz, whose packets a test carries by hand. */
final class Ends {
  record Move(
      @Axis float forward,
      @Axis float strafe,
      @Degrees(bits = 16) float yaw,
      @Degrees(bits = 16) float pitch,
      @Press boolean jump,
      @Press boolean fire) {}

  record Arrival(long tick, double earlyTicks) {}

  static final Schema<Move> SCHEMA = Reflected.schema(Move.class, RecordRole.INPUT);

  final InputSender<Move> sender = new InputSender<>(SCHEMA, 60);
  final InputReceiver<Move> receiver =
      new InputReceiver<>(
          new SharedInputState<>(
              SCHEMA, 60, SharedInputState.defaultNeutral(SCHEMA), UnaryOperator.identity()));
  long serverTick;

  Ends(long serverTick) {
    this.serverTick = serverTick;
  }

  static Move walk(float yaw) {
    return new Move(1, 0, yaw, 0, false, false);
  }

  static Move jump(float yaw) {
    return new Move(1, 0, yaw, 0, true, false);
  }

  /** Runs one frame and one tick, and returns the packet. */
  byte[] play(long tick, Move move) {
    sender.frame(move, ViewClaim.at(tick - 5.25));
    sender.nextTick(tick);
    return write(1);
  }

  byte[] write(double marginTicks) {
    BitWriter out = new BitWriter();
    sender.write(out, marginTicks);
    out.write(0xA5, 8);
    return out.toByteArray();
  }

  /** Delivers a packet a quarter of a tick before the server's next. */
  void deliver(byte[] packet) {
    BitReader in = new BitReader().wrap(packet);
    receiver.read(in, serverTick + 0.75, serverTick);
    assertThat(in.read(8)).as("what follows the section").isEqualTo(0xA5);
  }

  Move take() {
    return receiver.take(++serverTick);
  }

  List<Move> take(int ticks) {
    List<Move> moves = new ArrayList<>();
    while (moves.size() < ticks) {
      moves.add(take());
    }
    return moves;
  }

  List<Arrival> feedBack() {
    BitWriter out = new BitWriter();
    receiver.writeAcknowledgement(out, serverTick);
    assertThat(out.byteCount()).isLessThanOrEqualTo(40);
    List<Arrival> arrivals = new ArrayList<>();
    sender.readAcknowledgement(
        new BitReader().wrap(out.toByteArray()),
        serverTick,
        (tick, early) -> arrivals.add(new Arrival(tick, early)));
    return arrivals;
  }
}
