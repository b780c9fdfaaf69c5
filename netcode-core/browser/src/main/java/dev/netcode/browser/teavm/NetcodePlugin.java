package dev.netcode.browser.teavm;

import dev.netcode.schema.RecordSources;
import org.teavm.backend.wasm.TeaVMWasmGCHost;
import org.teavm.backend.wasm.WasmGCTarget;
import org.teavm.classlib.impl.JCLPlugin;
import org.teavm.vm.spi.After;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** Checks a TeaVM build that holds the client, and sets it up. */
@After(JCLPlugin.class)
public final class NetcodePlugin implements TeaVMPlugin {
  /** Called by TeaVM. */
  public NetcodePlugin() {}

  @Override
  public void install(TeaVMHost host) {
    if (!(host.getExtension(TeaVMWasmGCHost.class) instanceof WasmGCTarget target)) {
      throw new IllegalStateException(
          "The netcode client compiles only to WebAssembly GC. TeaVM's JavaScript back end computes"
              + " floats as doubles, so every prediction would differ from the server's. Set"
              + " targetType to WEBASSEMBLY_GC.");
    }
    RecordSources.requireGenerated(host.getClassLoader());
    // Otherwise a null or a bad index in a motor is a trap, which ends the page's whole program.
    target.setStrict(true);
    host.add(new MethodPatches());
    host.add(new UuidPatch());
    host.add(new TrapChecks());
    host.add(RecordEquality.BOOTSTRAP, new RecordEquality());
  }
}
