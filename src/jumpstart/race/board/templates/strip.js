// Keeps the current map in the middle of the strip of maps, which scrolls on a narrow screen.
const strip = document.querySelector("nav");
new ResizeObserver(() => {
  const [whole, current] = [strip, strip.querySelector("[aria-current]")].map((each) => each.getBoundingClientRect());
  strip.scrollLeft += current.left + current.width / 2 - (whole.left + whole.width / 2);
}).observe(strip);
