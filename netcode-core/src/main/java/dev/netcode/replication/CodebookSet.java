package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.WireLayout;
import dev.netcode.compression.Codebook;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of the codebooks of all wire layouts. Immutable. */
final class CodebookSet {
  final int number;
  // Null stands for the initial codebook.
  private final @Nullable Codebook[] books;

  CodebookSet(int wireLayoutCount) {
    this(0, new Codebook[wireLayoutCount]);
  }

  private CodebookSet(int number, @Nullable Codebook[] books) {
    this.number = number;
    this.books = books;
  }

  Codebook book(LayoutCoder coder) {
    Codebook book = books[coder.wireLayout.index()];
    return book == null ? coder.initial : book;
  }

  CodebookSet with(WireLayout<?> wireLayout, Codebook book) {
    @Nullable Codebook[] revised = books.clone();
    revised[wireLayout.index()] = book;
    return new CodebookSet(number + 1, revised);
  }

  byte[] changesSince(CodebookSet older) {
    BitWriter out = new BitWriter();
    // This flag tells it from a change to a bulk field, which shares the stream.
    out.writeFlag(false);
    for (int index = 0; index < books.length; index++) {
      Codebook book = books[index];
      out.writeFlag(book != older.books[index]);
      if (book != null && book != older.books[index]) {
        byte[] bytes = book.toBytes();
        out.writeUnsigned(bytes.length);
        out.writeBytes(bytes, 0, bytes.length);
      }
    }
    return out.toByteArray();
  }

  /** Returns the next version, from what {@link #changesSince} wrote after its first flag. */
  CodebookSet revised(List<WireLayout<?>> wireLayouts, BitReader in) throws MalformedException {
    @Nullable Codebook[] revised = books.clone();
    for (WireLayout<?> wireLayout : wireLayouts) {
      if (in.readFlag()) {
        byte[] bytes = new byte[in.readUnsigned(in.remainingBits() / Byte.SIZE)];
        in.readBytes(bytes, 0, bytes.length);
        revised[wireLayout.index()] = Codebook.fromBytes(wireLayout.lanes(), bytes);
      }
    }
    return new CodebookSet(number + 1, revised);
  }
}
