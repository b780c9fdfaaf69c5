// A spike is a pixel or two wide, so the pointer finds it from this far away.
const SPIKE_REACH_PIXELS = 4;
const LEAST_DRAG_PIXELS = 3;

/** Makes the timelines one surface to hover, click and drag on. Only the pointer's x counts. */
function followPointer(surface) {
  let pressed = null;
  const plot = () => charts[0].over.getBoundingClientRect();
  const secondsPerPixel = () => (shown.to - shown.from) / plot().width;
  const secondsAt = (event) => clamp(shown.from + (event.clientX - plot().left) * secondsPerPixel(), shown.from, shown.to);
  const draggedTo = (event) => [pressed, secondsAt(event)].sort((a, b) => a - b);
  surface.onpointerdown = (event) => {
    if (event.button === 0) {
      pressed = secondsAt(event);
      surface.setPointerCapture(event.pointerId);
    }
  };
  surface.onpointermove = (event) => {
    placeMarks("crosshair", secondsAt(event));
    showReadings(secondsAt(event), SPIKE_REACH_PIXELS * secondsPerPixel());
    if (pressed !== null) placeMarks("selection", ...draggedTo(event));
  };
  surface.onpointerup = (event) => {
    if (pressed === null) return;
    const [from, to] = draggedTo(event);
    if (to - from >= LEAST_DRAG_PIXELS * secondsPerPixel()) zoom(from, to);
    else seek(from);
    endDrag();
  };
  surface.onpointercancel = endDrag;
  surface.onpointerleave = () => {
    hideMarks("crosshair");
    showReadings(shown.seconds);
  };
  surface.ondblclick = unzoom;

  function endDrag() {
    pressed = null;
    hideMarks("selection");
    hideMarks("crosshair");
  }
}
