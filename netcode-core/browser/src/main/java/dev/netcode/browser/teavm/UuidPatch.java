package dev.netcode.browser.teavm;

import java.util.UUID;
import org.teavm.model.AccessLevel;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.emit.ProgramEmitter;

/** Gives TeaVM's {@code UUID}, which holds only its text, the two halves that travel. */
final class UuidPatch implements ClassHolderTransformer {
  @Override
  public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
    if (!type.getName().equals(UUID.class.getName())) {
      return;
    }
    ProgramEmitter made =
        add(type, context, new MethodDescriptor("<init>", long.class, long.class, void.class));
    made.var(0, type)
        .invokeSpecial(
            UUID.class,
            "<init>",
            made.invoke(
                UuidText.class,
                "of",
                String.class,
                made.var(1, long.class),
                made.var(2, long.class)))
        .exit();
    for (String half : new String[] {"getMostSignificantBits", "getLeastSignificantBits"}) {
      ProgramEmitter read = add(type, context, new MethodDescriptor(half, long.class));
      read.invoke(UuidText.class, half, long.class, read.var(0, type)).returnValue();
    }
  }

  private static ProgramEmitter add(
      ClassHolder type, ClassHolderTransformerContext context, MethodDescriptor descriptor) {
    MethodHolder method = new MethodHolder(descriptor);
    method.setLevel(AccessLevel.PUBLIC);
    type.addMethod(method);
    return ProgramEmitter.create(method, context.getHierarchy());
  }
}
