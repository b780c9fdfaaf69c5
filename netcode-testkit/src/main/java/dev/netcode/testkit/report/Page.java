package dev.netcode.testkit.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the markup, the styles, the scripts, the chart library and the data into one file. */
final class Page {
  private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w./-]+)}}");

  private Page() {}

  static byte[] of(JsonObject data) {
    // Gson escapes every angle bracket, so no text can end the script element that holds it.
    String json = new Gson().toJson(data);
    return SLOT.matcher(resource("page.html"))
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    slot.group(1).equals("data") ? json : resource(slot.group(1))))
        .getBytes(UTF_8);
  }

  private static String resource(String name) {
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException("The report's resource " + name + " is missing.");
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
