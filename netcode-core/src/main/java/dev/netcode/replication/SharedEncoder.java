package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.compression.Ages;
import dev.netcode.compression.Codebook;
import dev.netcode.compression.CodebookLearner;
import org.jspecify.annotations.Nullable;

/** Encodes each entity once for all clients with the same baselines, and learns codebooks. */
final class SharedEncoder {
  // Beyond this many sets of baselines an entity's last encoding is overwritten.
  private static final int MAX_ENCODINGS = 8;

  private final @Nullable Student[] students;
  private final BitWriter writer = new BitWriter();
  private final BitReader reader = new BitReader();
  private final int[] baselines = new int[Ages.DEPTH];
  Edition latest;
  private long encoded;
  long updatesSent;

  SharedEncoder(int formCount) {
    students = new Student[formCount];
    latest = new Edition(formCount);
  }

  /** Returns bits that stay valid until the next call for the same feed. */
  Encoding encode(Feed feed, long snapshot, int ages, Edition edition) {
    long key = Encoding.key(edition, ages);
    Encoding encoding = feed.encodings;
    for (int tried = 1; encoding.snapshot == snapshot; tried++) {
      if (encoding.key == key) {
        return encoding;
      }
      if (tried == MAX_ENCODINGS) {
        break;
      }
      if (encoding.next == null) {
        encoding.next = new Encoding();
      }
      encoding = encoding.next;
    }
    encoding.snapshot = snapshot;
    encoding.key = key;
    fill(encoding, feed, ages, edition);
    return encoding;
  }

  private void fill(Encoding encoding, Feed feed, int ages, Edition edition) {
    Student student = students[feed.form.index()];
    if (student == null) {
      student = new Student(new FormCoder(feed.form), new CodebookLearner(feed.form.lanes()));
      students[feed.form.index()] = student;
    }
    for (int index = 0; index < Ages.count(ages); index++) {
      baselines[index] = feed.offset(encoding.snapshot - Ages.get(ages, index));
    }
    int value = feed.offset(encoding.snapshot);
    writer.clear();
    student
        .coder()
        .rows
        .encode(edition.book(student.coder()), feed.rows, value, baselines, ages, writer);
    student.learner().observe(feed.rows, value, baselines, ages);
    encoding.set(writer, reader);
    encoded++;
  }

  /** Publishes the codebooks that would now pay for themselves. */
  void improve(int viewers) {
    if (encoded == 0 || viewers == 0) {
      return;
    }
    double receiversPerEncoding = Math.min(1, (double) updatesSent / viewers / encoded);
    encoded = 0;
    updatesSent = 0;
    for (Student student : students) {
      if (student != null) {
        Codebook better =
            student.learner().improve(latest.book(student.coder()), receiversPerEncoding);
        if (better != null) {
          latest = latest.with(student.coder().form, better);
        }
      }
    }
  }

  private record Student(FormCoder coder, CodebookLearner learner) {}
}
