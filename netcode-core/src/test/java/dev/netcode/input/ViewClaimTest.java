package dev.netcode.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewClaimTest {
  @ParameterizedTest
  @CsvSource({"93.51, 93.5", "90.01, 90", "90, 90", "89.74, 89.75", "NaN, NaN"})
  void thePredictedMomentSurvivesEvenIfItIsTheViewTime(double drawn, double expected) {
    InputSender<Ends.Move> sender = new Ends(100).sender;
    ViewClaim claim = ViewClaim.at(90);
    claim.predictedTick = drawn;
    sender.frame(Ends.walk(45), claim);
    sender.nextTick(101);

    ViewClaim read = new ViewClaim();
    sender.readViewClaim(read);

    assertThat(Double.valueOf(read.predictedTick)).isEqualTo(Double.valueOf(expected));
  }
}
