package dev.netcode.browser.teavm;

import dev.netcode.schema.RecordSources;
import java.util.Set;
import java.util.stream.IntStream;
import org.teavm.model.ClassHierarchy;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodHolder;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;

/** Replaces the bodies of methods that cannot compile, or that give other results than a JVM. */
final class MethodPatches implements ClassHolderTransformer {
  private static final Set<String> INEXACT =
      Set.of(
          "java.lang.Math.rint",
          "java.lang.Math.round",
          "org.teavm.backend.wasm.WasmRuntime.remainder");

  @Override
  public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
    for (MethodHolder method : type.getMethods()) {
      String name = type.getName() + "." + method.getName();
      if (INEXACT.contains(name)) {
        callExactMath(method, context.getHierarchy());
      } else if (name.equals(RecordSources.class.getName() + ".reflection")) {
        ProgramEmitter.create(method, context.getHierarchy())
            .constantNull(method.getResultType())
            .returnValue();
      }
    }
  }

  private static void callExactMath(MethodHolder method, ClassHierarchy hierarchy) {
    ProgramEmitter body = ProgramEmitter.create(method, hierarchy);
    // Variable 0 is the receiver, in a static method too.
    ValueEmitter[] arguments =
        IntStream.range(0, method.parameterCount())
            .mapToObj(index -> body.var(index + 1, method.parameterType(index)))
            .toArray(ValueEmitter[]::new);
    body.invoke(ExactMath.class.getName(), method.getName(), method.getResultType(), arguments)
        .returnValue();
  }
}
