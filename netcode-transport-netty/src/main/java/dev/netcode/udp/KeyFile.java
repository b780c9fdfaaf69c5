package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.session.Hex;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A secret on disk: a line with the format's name and version, then 64 hex digits. */
final class KeyFile {
  static final KeyFile SERVER = new KeyFile("netcode-server-key");
  static final KeyFile PLAYER = new KeyFile("netcode-player-key");

  private static final String VERSION = "1";
  private static final int MAX_BYTES = 4096;

  private final String name;
  private final Pattern pattern;

  private KeyFile(String name) {
    this.name = name;
    // This tolerates what an editor or a secret store adds: a byte order mark, spaces, line ends.
    pattern = Pattern.compile("(?is)[\\s\\p{Z}\\p{Cf}]*" + name + "[\\s\\p{Z}]+(\\d+)\\b(.*)");
  }

  byte[] read(Path file) throws IOException {
    Matcher content = pattern.matcher(readStart(file));
    if (!content.matches()) {
      throw new IOException(file + " is not a key file: UTF-8 text that starts with " + name);
    }
    if (!content.group(1).equals(VERSION)) {
      throw new IOException(
          file + " has format version " + content.group(1) + ", but this library reads " + VERSION);
    }
    String digits = content.group(2).replaceAll("[\\s\\p{Z}]", "");
    if (!digits.matches("\\p{XDigit}{64}")) {
      throw new IOException(file + " is damaged: 64 hexadecimal digits must follow its first line");
    }
    requirePrivate(file);
    return Hex.parse(digits);
  }

  /** Reads to the end rather than asking for the size, because the file may be a pipe. */
  private static String readStart(Path file) throws IOException {
    byte[] bytes = new byte[MAX_BYTES];
    int length = 0;
    try (InputStream in = Files.newInputStream(file)) {
      int count;
      while (length < MAX_BYTES && (count = in.read(bytes, length, MAX_BYTES - length)) >= 0) {
        length += count;
      }
    }
    return new String(bytes, 0, length, UTF_8);
  }

  void createIfAbsent(Path file, byte[] secret) throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    // On POSIX systems a temporary file starts as owner-only.
    Path draft = Files.createTempFile(folder, name, ".tmp");
    try {
      restrictAcl(draft);
      String text = name + " " + VERSION + "\n" + Hex.format(secret) + "\n";
      Files.write(draft, text.getBytes(UTF_8), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      publish(draft, file);
    } catch (FileAlreadyExistsException lostRace) {
      // Another process created the file first, and the caller loads that key.
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /**
   * Gives the draft its final name by a hard link, which fails if the name is taken. A rename could
   * replace a key that is in use.
   */
  private static void publish(Path draft, Path file) throws IOException {
    try {
      Files.createLink(file, draft);
    } catch (UnsupportedOperationException | FileSystemException noLink) {
      Files.move(draft, file); // Also refuses a name that is taken, though not atomically.
    }
  }

  private static void restrictAcl(Path file) throws IOException {
    AclFileAttributeView acl = Files.getFileAttributeView(file, AclFileAttributeView.class);
    if (acl != null) {
      acl.setAcl(
          List.of(
              AclEntry.newBuilder()
                  .setType(AclEntryType.ALLOW)
                  .setPrincipal(acl.getOwner())
                  .setPermissions(AclEntryPermission.values())
                  .build()));
    }
  }

  /**
   * Refuses a key that every user of the machine can reach.
   *
   * <p>The group's access is the operator's choice: systemd's credentials show as 0440, and
   * Kubernetes adds the group's bits for a pod's fsGroup. A read-only mount is how a container gets
   * a secret. There the mount decides who sees the file, and its mode, 0644 by default in
   * Kubernetes, cannot be changed.
   */
  private static void requirePrivate(Path file) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (posix != null) {
      String mode = PosixFilePermissions.toString(posix.readAttributes().permissions());
      if (!mode.endsWith("---") && !isMountedReadOnly(file)) {
        throw new IOException(
            file
                + " is open to every user ("
                + mode
                + "). Run chmod 600 on it, or 640 for a group");
      }
    }
  }

  private static boolean isMountedReadOnly(Path file) {
    try {
      return Files.getFileStore(file).isReadOnly();
    } catch (IOException | SecurityException noMountTable) {
      // Android refuses the question with a SecurityException.
      return false;
    }
  }
}
