// The length slider. Its scale is logarithmic, from a sentence to the whole document or several pages.

import { say } from "./words.js";

const FEWEST_WORDS = 20;
const MOST_WORDS = 5000;

const [slider, amount, reset] = ["length", "amount", "automatic"].map((id) => document.getElementById(id));

let span = 1; // the logarithm of the longest length over the shortest
let automatic = true;

/** The budget in words, or null where the library chooses. */
export function words() {
  return automatic ? null : Number((FEWEST_WORDS * Math.exp((span * slider.value) / slider.max)).toPrecision(2));
}

export function fitTo(sourceWords) {
  span = Math.log(Math.min(Math.max(sourceWords, 2 * FEWEST_WORDS), MOST_WORDS) / FEWEST_WORDS);
  automatic = true;
}

/** Label the slider. Until the reader moves it, it follows the summary's own length. */
export function show(summaryWords) {
  if (automatic && summaryWords) slider.value = (slider.max * Math.log(summaryWords / FEWEST_WORDS)) / span;
  amount.value = slider.ariaValueText = automatic ? say("automatic") : say("atMost", words());
  reset.hidden = automatic;
}

/** `listener` is told whether the slider has come to rest. */
export function onChange(listener) {
  const change = (toAutomatic, settled) => {
    automatic = toAutomatic;
    show();
    listener(settled);
  };
  slider.addEventListener("input", () => change(false, false));
  slider.addEventListener("change", () => change(false, true));
  reset.addEventListener("click", () => {
    change(true, true);
    slider.focus();
  });
}
