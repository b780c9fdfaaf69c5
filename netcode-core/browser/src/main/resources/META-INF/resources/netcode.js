// Starts a game that TeaVM compiled to WebAssembly GC. Load TeaVM's runtime script first.
// The promise is rejected with an error whose message can be shown to the player.
// The options are those of TeaVM's loader.
async function startNetcodeGame(wasmUrl, mainArguments = [], options = {}) {
  // A module that declares one empty struct type, which only a browser with GC accepts.
  const usesGc = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0]);
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(usesGc)) {
    throw new Error("This browser lacks WebAssembly GC. Use a newer browser");
  }
  if (options.stackDeobfuscator?.enabled) {
    // Chromium keeps 10 frames, and an exception's own constructors use about half of them.
    Error.stackTraceLimit = Math.max(Error.stackTraceLimit ?? 0, 50);
  }
  const game = await TeaVM.wasmGC.load(wasmUrl, options);
  game.exports.main(mainArguments);
}
