package dev.netcode.replication;

import dev.netcode.catalog.Form;
import dev.netcode.compression.Codebook;
import dev.netcode.compression.RowCoder;

/** What an endpoint needs to code one form. It is made when that form is first used. */
final class FormCoder {
  final Form<?> form;
  final RowCoder rows;
  final Codebook initial;

  FormCoder(Form<?> form) {
    this.form = form;
    rows = new RowCoder(form.lanes());
    initial = Codebook.initial(form.lanes());
  }
}
