// Starts a game that TeaVM compiled to WebAssembly GC. Load TeaVM's runtime script first.
// The promise is rejected with an error whose message can be shown to the player.
async function startNetcodeGame(wasmUrl, mainArguments = []) {
  // A module that declares one empty struct type, which only a browser with GC accepts.
  const usesGc = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0]);
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(usesGc)) {
    throw new Error("This browser lacks WebAssembly GC. Use a newer browser");
  }
  const game = await TeaVM.wasmGC.load(wasmUrl);
  game.exports.main(mainArguments);
}
