package dev.netcode.browser;

import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.RECONNECTING;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.session.Session;
import dev.netcode.session.WebFormat;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What browsers and their networks do to a page, in virtual time. */
class PageSessionTest {
  private final VirtualBrowser browser = new VirtualBrowser();
  private final Heard page = new Heard();
  private WebTransportClient client;

  @Test
  void aHiddenTabStaysConnectedWithoutTimers() {
    start();
    browser.timersStopped = true;
    browser.run(ofMinutes(10));

    assertPlays();
    assertThat(browser.links).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFrozenTabResumesAtOnce(boolean linkDies) {
    start();
    browser.frozen = true;
    browser.links.get(0).dead = linkDies;
    browser.run(ofMinutes(2));
    assertThat(browser.sessions.get(0).state()).isEqualTo(RECONNECTING);

    browser.frozen = false;
    browser.run(ofMillis(100));
    assertPlays();
    assertThat(browser.links).filteredOn(link -> !link.closedByPage).hasSize(1);
  }

  @Test
  void aTabThatWasFrozenForTooLongIsToldSo() {
    start();
    browser.frozen = true;
    browser.run(ofMinutes(3));
    browser.frozen = false;
    browser.run(ofSeconds(4));
    client.poll(page);

    assertThat(browser.server.close.reason()).isEqualTo(Reason.TIMED_OUT);
    assertThat(page.close.reason()).isEqualTo(Reason.TIMED_OUT);
    assertReleased();
  }

  @Test
  void aLinkThatTheBrowserEndsIsReplacedAtOnce() {
    start();
    browser.links.get(0).close();
    browser.links.get(0).page.ended("The tab was frozen");
    browser.run(ofMillis(100));

    assertPlays();
  }

  @Test
  void aSessionSurvivesLinksThatAreReplacedBeforeTheyAreAnswered() {
    start();
    browser.loss = 1;
    browser.run(ofSeconds(9));
    assertThat(browser.links).hasSizeBetween(3, 5);
    browser.loss = 0.7;
    browser.run(ofSeconds(30));
    browser.loss = 0;
    browser.run(ofSeconds(1));

    assertPlays();
    assertThat(browser.links).filteredOn(link -> !link.closedByPage).hasSize(1);
  }

  @Test
  void attemptsSlowDownDuringAnOutage() {
    start();
    browser.offline = true;
    browser.links.get(0).dead = true;
    browser.run(ofSeconds(20));
    assertThat(client.state()).isEqualTo(RECONNECTING);
    assertThat(browser.links).hasSizeLessThan(10);

    browser.offline = false;
    browser.run(ofSeconds(9));
    assertPlays();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 90})
  void aTabGivesUpAfterThirtySecondsAwake(int frozenSeconds) {
    start();
    browser.offline = true;
    browser.frozen = true;
    browser.run(ofSeconds(frozenSeconds));
    browser.frozen = false;
    browser.run(ofSeconds(28));
    client.poll(page);
    assertThat(client.state()).isEqualTo(RECONNECTING);

    browser.run(ofSeconds(3));
    client.poll(page);
    assertThat(page.close).asString().contains("TIMED_OUT: Reconnecting failed", "Reload", "pin");
  }

  @Test
  void eachOutageHasItsOwnThirtySeconds() {
    start();
    for (int outage = 0; outage < 3; outage++) {
      browser.offline = true;
      browser.run(ofSeconds(20));
      browser.offline = false;
      browser.run(ofSeconds(9));
    }

    assertPlays();
  }

  @Test
  void aJoinIsRepeatedUntilItIsAnswered() {
    browser.loss = 1;
    start();
    browser.loss = 0;
    browser.run(ofMillis(200));

    assertPlays();
  }

  @Test
  void aFirstLinkThatFailsEndsWithTheBrowsersWords() {
    browser.offline = true;
    start();
    client.poll(page);

    assertThat(page.close.toString()).startsWith("ERROR").contains("pin", "no network");
    browser.run(ofSeconds(3));
    assertReleased();
  }

  @Test
  void aMissingFeatureIsTheReasonAndNothingIsOpened() {
    browser.missingFeature = "This browser lacks WebTransport";
    start();
    client.poll(page);

    assertThat(page.close).isEqualTo(new Disconnect(Reason.ERROR, browser.missingFeature));
    assertThat(browser.links).isEmpty();
  }

  @Test
  void closingReleasesTheLinkAndTheTimer() {
    start();
    client.close();
    browser.run(ofMillis(100));

    assertThat(browser.server.close).hasToString("LEFT: The client left");
    assertReleased();
  }

  @Test
  void leavingThePageTellsBothEnds() {
    start();
    browser.leavePage.run();
    browser.frozen = true;
    browser.run(ofMillis(20));
    client.poll(page);

    assertThat(browser.server.close).isEqualTo(page.close).hasToString("LEFT: The page was closed");
  }

  @Test
  void malformedPacketsAndAFullQueueAreCounted() {
    start();
    Platform.Listener link = browser.links.get(0).page;
    link.received(new byte[0]);
    link.received(new byte[] {WebFormat.ACCEPT});
    link.received(WebFormat.join(new byte[0]));
    for (int count = 0; count <= WebTransportClient.MAX_QUEUED_DATAGRAMS; count++) {
      link.received(new byte[] {Session.DATA});
    }
    client.poll(page);

    assertThat(client.drops()).isEqualTo(Map.of("malformed", 3L, "receive-queue-full", 1L));
    assertPlays();
  }

  private void start() {
    client = new WebTransportClient(browser, new byte[0], ofSeconds(10).toNanos());
    browser.run(ofSeconds(1));
  }

  /** Fails unless the first session still carries datagrams both ways. */
  private void assertPlays() {
    assertThat(client.state()).isEqualTo(CONNECTED);
    assertThat(browser.sessions).hasSize(1);
    client.send(new byte[] {'u'}, 1);
    browser.sessions.get(0).send(new byte[] {'d'}, 0, 1);
    browser.run(ofMillis(40));
    client.poll(page);
    assertThat(browser.server.texts).contains("u");
    assertThat(page.texts).contains("d");
  }

  private void assertReleased() {
    assertThat(browser.timer).isNull();
    assertThat(browser.leavePage).isNull();
    assertThat(browser.links).noneMatch(link -> !link.closedByPage && !browser.offline);
  }
}
