package dev.netcode.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Press;
import dev.netcode.input.Ends.Move;
import dev.netcode.schema.RecordRole;
import dev.netcode.schema.Reflected;
import dev.netcode.schema.Schema;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class InputFormatTest {
  record Large(@MaxLength(15) List<Long> values, @Press boolean fire) {}

  record Slot(int index) {}

  record CheckedSlot(int index) {
    CheckedSlot {
      if (index > 9) {
        throw new IllegalArgumentException("no such slot");
      }
    }
  }

  private final Random random = new Random(1);

  @Test
  void aTurningViewTakesUnder24BytesAPacket() {
    Ends ends = new Ends(0);
    long bits = 0;
    for (int tick = 1; tick <= 600; tick++) {
      float pitch = (float) (30 * Math.sin(tick / 20.0));
      Move move = new Move(1, tick / 30 % 3 - 1, 3f * tick, pitch, tick % 60 == 0, false);
      ends.sender.frame(move, ViewClaim.at(tick - 9 + random.nextDouble() / 4));
      ends.sender.nextTick(tick);
      BitWriter out = new BitWriter();
      ends.sender.write(out, 1.5);
      bits += out.bitCount();
      ends.deliver(ends.write(1.5));
      ends.take();
      if (tick % 12 == 6) {
        ends.feedBack();
      }
    }
    assertThat(bits / 600.0 / Byte.SIZE).isLessThan(24);
  }

  @Test
  void theLargestInputsStayWithin600BytesAndArriveExactly() {
    Schema<Large> schema = Reflected.schema(Large.class, RecordRole.INPUT);
    InputSender<Large> sender = new InputSender<>(schema, 60);
    InputReceiver<Large> receiver =
        new InputReceiver<>(
            new SharedInputState<>(schema, 60, input -> input, UnaryOperator.identity()));
    for (int tick = 1; tick < 200; tick++) {
      Large input = new Large(random.longs(15).boxed().toList(), tick > 100);
      sender.frame(input, ViewClaim.at(Double.NaN));
      sender.nextTick(tick);
      BitWriter out = new BitWriter();
      sender.write(out, 1000);
      assertThat(out.byteCount()).isLessThanOrEqualTo(600);
      receiver.read(new BitReader().wrap(out.toByteArray()), tick - 1, tick - 1);
      assertThat(receiver.take(tick).values()).isEqualTo(input.values());
      assertThat(receiver.viewClaim().viewTick).isNaN();
    }
  }

  @Test
  void valuesThatTheRecordRefusesAreDropped() {
    InputSender<Slot> sender =
        new InputSender<>(Reflected.schema(Slot.class, RecordRole.INPUT), 60);
    InputReceiver<CheckedSlot> receiver =
        new InputReceiver<>(
            new SharedInputState<>(
                Reflected.schema(CheckedSlot.class, RecordRole.INPUT),
                60,
                input -> input,
                UnaryOperator.identity()));
    for (int tick = 1; tick <= 2; tick++) {
      sender.frame(new Slot(11 - tick), ViewClaim.at(0));
      sender.nextTick(tick);
    }
    BitWriter out = new BitWriter();
    sender.write(out, 1);
    receiver.read(new BitReader().wrap(out.toByteArray()), 0, 0);
    assertThat(receiver.take(1).index()).isZero();
    assertThat(receiver.droppedInputs()).isOne();
    assertThat(receiver.take(2).index()).isEqualTo(9);
  }

  @Test
  void damagedPacketsAreMalformedOrGiveLegalInputs() {
    Ends ends = new Ends(0);
    int malformed = 0;
    for (int tick = 1; tick < 20_000; tick++) {
      byte[] packet = ends.play(tick, tick % 5 == 0 ? Ends.jump(tick) : Ends.walk(tick));
      packet[random.nextInt(packet.length)] = (byte) random.nextInt();
      try {
        BitReader in = new BitReader().wrap(packet, 0, packet.length - random.nextInt(3));
        ends.receiver.read(in, tick - 0.5, ends.serverTick);
      } catch (MalformedException expected) {
        malformed++;
      }
      assertThat(ends.take().forward()).isBetween(-1f, 1f);
      ends.feedBack();
    }
    assertThat(malformed).isBetween(100, 19_000);
  }
}
