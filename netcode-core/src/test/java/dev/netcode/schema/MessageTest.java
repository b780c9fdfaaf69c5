package dev.netcode.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Quantized;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.schema.SampleRecords.Stance;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageTest {
  record Line(EntityId author, @MaxLength(20) String text) {
    Line {
      if ("!".equals(text)) {
        throw new AssertionError("refused");
      }
    }
  }

  record Report(
      boolean urgent,
      long time,
      Stance stance,
      Quat turn,
      double score,
      @MaxLength(5) List<Line> lines) {}

  record Hit(
      @Quantized(step = 0.5) Vec2 place,
      @Degrees(bits = 2) float yaw,
      @Quantized(step = 0.1) Quat turn) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Blob(@MaxLength(1 << 20) byte[] bytes) {}

  record Blobs(@MaxLength(1000) List<Blob> blobs) {}

  record Unchecked(EntityId author, @MaxLength(99) String text) {}

  private static final Schema<Report> REPORT = Reflected.schema(Report.class, RecordRole.MESSAGE);
  private static final Schema<Blob> BLOB = Reflected.schema(Blob.class, RecordRole.MESSAGE);
  private static final Report SAMPLE =
      new Report(
          true,
          Long.MIN_VALUE,
          Stance.PRONE,
          new Quat(1, 2, 3, 4),
          -0.0,
          List.of(
              new Line(new EntityId(9), "hé \ud83d\ude00 \ud83d\0"), new Line(EntityId.NONE, "")));

  @Test
  void aMessageTravelsExactly() {
    assertThat(read(REPORT, bytes(REPORT, SAMPLE))).isEqualTo(SAMPLE);
  }

  @Test
  void annotationsRoundAMessage() {
    Schema<Hit> schema = Reflected.schema(Hit.class, RecordRole.MESSAGE);
    assertThat(
            read(
                schema,
                bytes(schema, new Hit(new Vec2(1.2f, -1.3f), 280, new Quat(0.001f, 0, 0, 1)))))
        .isEqualTo(new Hit(new Vec2(1, -1.5f), -90, Quat.IDENTITY));
  }

  @Test
  void aMegabyteTravelsAndAListOfMoreIsRefused() {
    Blob blob = new Blob(new byte[1 << 20]);
    new Random(1).nextBytes(blob.bytes());
    assertThat(Arrays.mismatch(read(BLOB, bytes(BLOB, blob)).bytes(), blob.bytes())).isEqualTo(-1);
    assertThatThrownBy(
            () ->
                bytes(
                    Reflected.schema(Blobs.class, RecordRole.MESSAGE),
                    new Blobs(Collections.nCopies(1000, blob))))
        .hasMessageStartingWith("Blobs.blobs takes more than 1 MB");
  }

  @Test
  void writingNamesAnInvalidFieldAndWritesNothing() {
    BitWriter out = new BitWriter();
    assertThatThrownBy(
            () ->
                REPORT.write(
                    new Report(true, 1, Stance.STAND, Quat.IDENTITY, Double.NaN, List.of()), out))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage(
            "Report.score is NaN. Keep it finite: look for a division by zero or an overflow.");
    assertThatThrownBy(() -> BLOB.write(new Blob(new byte[(1 << 20) + 1]), out))
        .hasMessageStartingWith("Blob.bytes has length 1048577");
    assertThat(out.bitCount()).isZero();
  }

  @Test
  void aLengthThatTheBytesCannotFillIsRefusedBeforeAllocating() {
    BitWriter out = new BitWriter();
    out.writeUnsigned(1 << 20);
    assertThatThrownBy(() -> read(BLOB, out.toByteArray()))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("over its limit");
  }

  @Test
  void whatAConstructorOrABoundRefusesIsMalformed() {
    for (String text : List.of("!", "x".repeat(21))) {
      byte[] bytes =
          bytes(
              Reflected.schema(Unchecked.class, RecordRole.MESSAGE),
              new Unchecked(EntityId.NONE, text));
      assertThatThrownBy(() -> read(Reflected.schema(Line.class, RecordRole.MESSAGE), bytes))
          .isInstanceOf(MalformedException.class);
    }
  }

  @Test
  void damagedBytesGiveALegalMessageOrAreMalformed() {
    Random random = new Random(1);
    byte[] whole = bytes(REPORT, SAMPLE);
    for (int trial = 0; trial < 3000; trial++) {
      byte[] damaged = Arrays.copyOf(whole, whole.length - random.nextInt(2));
      for (int change = 0; change < 4; change++) {
        damaged[random.nextInt(damaged.length)] =
            (byte) (random.nextBoolean() ? -1 : random.nextInt());
      }
      Throwable thrown = catchThrowable(() -> bytes(REPORT, read(REPORT, damaged)));
      assertThat(thrown == null || thrown instanceof MalformedException)
          .as("trial %d: %s", trial, thrown)
          .isTrue();
    }
  }

  private static <R> byte[] bytes(Schema<R> schema, R value) {
    BitWriter out = new BitWriter();
    schema.write(value, out);
    return out.toByteArray();
  }

  private static <R> R read(Schema<R> schema, byte[] bytes) {
    return schema.read(new BitReader().wrap(bytes));
  }
}
