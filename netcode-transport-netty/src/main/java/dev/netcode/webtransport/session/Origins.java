package dev.netcode.webtransport.session;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says which web pages may connect. Without this check, any site could make its visitors' browsers
 * join the game.
 */
public final class Origins {
  /** Pages that the browser's own machine serves, as during development. */
  public static final Origins LOOPBACK =
      new Origins(
          Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?")
              .asMatchPredicate());

  private static final String ANY = "*";
  private static final int MAX_QUOTED_LENGTH = 100;
  private static final Pattern ORIGIN =
      Pattern.compile("[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\\[[0-9a-f:]+])(:\\d{1,5})?");

  private final Predicate<String> rule;

  private Origins(Predicate<String> rule) {
    this.rule = rule;
  }

  /** Allows exactly these origins, or every one if {@code *} is among them. */
  public static Origins of(List<String> origins) {
    if (origins.isEmpty()) {
      throw new IllegalArgumentException("origins(...) needs at least one, or no page could join");
    }
    Set<String> allowed = origins.stream().map(Origins::normalize).collect(Collectors.toSet());
    return new Origins(origin -> allowed.contains(ANY) || allowed.contains(origin));
  }

  /** Returns an origin as short, printable text, since the peer may have sent anything. */
  static String quote(@Nullable String origin) {
    String text = origin == null ? "" : origin;
    if (text.length() > MAX_QUOTED_LENGTH) {
      text = text.substring(0, MAX_QUOTED_LENGTH) + "...";
    }
    return '"' + text.replaceAll("[^ -~]", "?") + '"';
  }

  boolean allows(@Nullable String origin) {
    return rule.test(origin == null ? "" : origin);
  }

  /** Writes it as a browser does: in lower case, with no default port and no final slash. */
  private static String normalize(String text) {
    String origin = text.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    if (!origin.equals(ANY) && !ORIGIN.matcher(origin).matches()) {
      throw new IllegalArgumentException(
          "An origin is a scheme, an ASCII host and perhaps a port, such as https://game.example,"
              + " with no path or wildcard. This one is \""
              + text
              + "\"");
    }
    return origin.replaceFirst(origin.startsWith("https:") ? ":443$" : ":80$", "");
  }
}
