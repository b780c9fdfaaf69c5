package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Form;
import dev.netcode.compression.Codebook;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A codebook for each form, as they stood at one time. Immutable. */
final class Edition {
  final int number;
  // Null stands for the initial codebook.
  private final @Nullable Codebook[] books;

  Edition(int formCount) {
    this(0, new Codebook[formCount]);
  }

  private Edition(int number, @Nullable Codebook[] books) {
    this.number = number;
    this.books = books;
  }

  Codebook book(FormCoder coder) {
    Codebook book = books[coder.form.index()];
    return book == null ? coder.initial : book;
  }

  Edition with(Form<?> form, Codebook book) {
    @Nullable Codebook[] revised = books.clone();
    revised[form.index()] = book;
    return new Edition(number + 1, revised);
  }

  byte[] changesSince(Edition older) {
    BitWriter out = new BitWriter();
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

  /** Returns the next edition, which {@link #changesSince} described. */
  Edition revised(List<Form<?>> forms, BitReader in) throws MalformedException {
    @Nullable Codebook[] revised = books.clone();
    for (Form<?> form : forms) {
      if (in.readFlag()) {
        byte[] bytes = new byte[in.readUnsigned(in.remainingBits() / Byte.SIZE)];
        in.readBytes(bytes, 0, bytes.length);
        revised[form.index()] = Codebook.fromBytes(form.lanes(), bytes);
      }
    }
    return new Edition(number + 1, revised);
  }
}
