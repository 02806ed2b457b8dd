// Keys move a slide at a time, and the address keeps the slide's number over a reload.
// pandoc reads this file as a part of the template, so it must hold no dollar sign.
const slides = [...document.querySelectorAll(".slide")];
const moves = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, End: Infinity,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
};
const isSpeakers = location.search === "?notes";
let other = isSpeakers ? opener : null; // the speaker's window and the room's move together
let shown = 0;

function show(index) {
  shown = Math.max(0, Math.min(index, slides.length - 1));
  slides[shown].scrollIntoView();
  history.replaceState(null, "", "#" + (shown + 1));
}
function showInBoth(index) {
  show(index);
  other?.postMessage(shown, "*"); // a page that is opened from a file has no origin to name
}
const showAddressed = () => showInBoth((parseInt(location.hash.slice(1), 10) || 1) - 1);
const toggleNotes = () => document.documentElement.classList.toggle("notes");
function openSpeakersWindow() {
  if (isSpeakers) return;
  document.documentElement.classList.remove("notes");
  other = open("?notes" + location.hash, "notes", "width=1200,height=675");
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "n") toggleNotes();
  if (event.key.toLowerCase() === "p") openSpeakersWindow();
  if (!(event.key in moves)) return;
  event.preventDefault();
  showInBoth(shown + moves[event.key]);
});
addEventListener("scrollend", () => {
  const index = Math.round(scrollY / innerHeight);
  if (index !== shown) showInBoth(index);
});
addEventListener("message", (event) => event.source === other && show(event.data));
addEventListener("hashchange", showAddressed);
if (isSpeakers) toggleNotes();
showAddressed();
