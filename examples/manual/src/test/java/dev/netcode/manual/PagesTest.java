package dev.netcode.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.server.GameHostBuilder;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import dev.netcode.webtransport.WebTransportServer;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagesTest {
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");
  private static final Pattern SECTION_LINK = Pattern.compile("]\\((?!https?:)([^)#]*#[^)]+)");
  private static final Pattern HEADING = Pattern.compile("^#+ (.+)$", Pattern.MULTILINE);
  private static final List<String> JAVA_SOURCES = sources(".java");
  private static final List<String> KOTLIN_SOURCES = sources(".kt");

  /** Spacing may differ, and a line {@code // ...} stands for any lines. */
  @ParameterizedTest
  @MethodSource("dev.netcode.manual.Repository#pages")
  void everySnippetIsAnExcerptOfCompiledCode(Path page) {
    assertThat(
            Stream.concat(
                snippetsNotIn(JAVA_SOURCES, "java", page),
                snippetsNotIn(KOTLIN_SOURCES, "kotlin", page)))
        .as("snippets of %s that no source file holds", page)
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("dev.netcode.manual.Repository#pages")
  void everyLocalLinkLeadsToAFile(Path page) {
    assertThat(matches(LOCAL_LINK, page).map(page::resolveSibling))
        .allSatisfy(target -> assertThat(target).exists());
  }

  @ParameterizedTest
  @MethodSource("dev.netcode.manual.Repository#pages")
  void everyLinkToASectionLeadsToAHeading(Path page) {
    assertThat(matches(SECTION_LINK, page).filter(link -> !leadsToAHeading(page, link)))
        .as("links of %s that name no heading", page)
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Game.Builder.class,
        GameServerBuilder.class,
        GameHostBuilder.class,
        GameClientBuilder.class,
        UdpServer.Builder.class,
        UdpClient.Builder.class,
        WebTransportServer.Builder.class
      })
  void everySettingIsOnTheSettingsPage(Class<?> builder) {
    String page = Repository.read(Repository.ROOT.resolve("docs/settings.md"));
    assertThat(
            Stream.of(builder.getMethods())
                .filter(method -> method.getReturnType() == builder)
                .map(Method::getName))
        .isNotEmpty()
        .allSatisfy(name -> assertThat(page.contains("`" + name + "`")).as(name).isTrue());
  }

  @Test
  void theQuickstartFitsInSixtyLines() {
    assertThat(Repository.files(Repository.ROOT.resolve("examples/quickstart/src/main"), ".java"))
        .singleElement()
        .satisfies(
            source -> assertThat(Repository.read(source).lines()).hasSizeLessThanOrEqualTo(60));
  }

  private static List<String> sources(String ending) {
    return Repository.files(Repository.ROOT, ending).stream()
        .map(Repository::read)
        .map(PagesTest::squeeze)
        .toList();
  }

  private static Stream<String> snippetsNotIn(List<String> sources, String language, Path page) {
    return matches(Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL), page)
        .filter(snippet -> sources.stream().noneMatch(source -> isExcerpt(snippet, source)));
  }

  private static Stream<String> matches(Pattern pattern, Path page) {
    return pattern
        .matcher(Repository.read(page))
        .results()
        .map((MatchResult match) -> match.group(1));
  }

  private static boolean leadsToAHeading(Path page, String link) {
    String file = link.substring(0, link.indexOf('#'));
    return matches(HEADING, file.isEmpty() ? page : page.resolveSibling(file))
        .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
        .anyMatch(heading -> link.equals(file + "#" + heading.replace(' ', '-')));
  }

  private static boolean isExcerpt(String snippet, String source) {
    int from = 0;
    for (String piece : squeeze(snippet).split(Pattern.quote("//..."), -1)) {
      from = source.indexOf(piece, from);
      if (from < 0) {
        return false;
      }
      from += piece.length();
    }
    return true;
  }

  private static String squeeze(String code) {
    return code.replaceAll("\\s+", "");
  }
}
