// The table page. Each message from the server describes the whole room, and is simply drawn.

import { drawControls } from "./buttons.js";
import { $, draw, el } from "./dom.js";
import { drawFelt } from "./felt.js";
import { guarded } from "./guard.js";
import { connect } from "./link.js";
import { drawSeats, named } from "./seats.js";

let room, toastTimer;

const link = connect(location.pathname.split("/").at(-1), {
  table(message) {
    room = { ...message, heard: performance.now() };
    drawRoom();
  },
  change: drawRoom,
  error: toast,
  refused(reason) {
    $("link-state").textContent = "";
    $("prompt").replaceChildren(`${reason} `, el("a", { href: "/" }, "Open a new table"));
  },
});

// With `turn_id`, the server can tell a move that was meant for a moment that has passed.
const act = (action) => link.send({ type: "act", action, turn_id: room.turn_id });

const offerDeal = guarded($("deal"), () => link.send({ type: "deal" }));
const offerAgain = guarded($("again"), () => location.assign("/"));
const offerLeave = guarded($("leave"), () => {
  if (!room.view) link.send({ type: "stand" });
  else if (confirm("Give up this game?")) act({ type: "resign", seat: room.you });
});

function drawRoom() {
  $("link-state").textContent = link.up ? "" : "Reconnecting…";
  document.body.classList.toggle("cut-off", !link.up);
  if (!room) return;
  const { view, seats, you, host, talk = [], sheet, prompt, notice } = room;
  const playing = view && !view.table.outcome && view.table.seats_in.includes(you);
  const awaited = link.up && (room.timers?.some((timer) => timer.seat === you) ?? false);

  $("waiting").hidden = Boolean(view);
  $("sit").hidden = you !== null || !seats.includes(null);
  $("sit-down").ariaDisabled = !link.up || link.busy;
  $("deal").hidden = Boolean(view) || you === null || you !== host;
  offerDeal(link.up && !$("deal").hidden && seats.map((player) => player?.name), !link.busy);
  $("leave").hidden = view ? !playing : you === null;
  offerLeave(link.up && !$("leave").hidden && (view ? "resign" : "stand"), !link.busy);
  $("again").hidden = !view?.table.outcome;
  offerAgain(!$("again").hidden);
  $("controls").hidden = !view || you === null;
  $("controls").classList.toggle("idle", !playing);

  draw($("notice"), notice, () => notice && named(notice, seats));
  draw($("prompt"), [prompt, seats], () => named(prompt, seats));
  $("prompt").classList.toggle("yours", awaited);
  $("prompt").classList.toggle("urgent", awaited && Boolean(view.table.claim?.final));
  document.title = awaited ? "Over to you · Bluff" : "Bluff";
  draw($("sheet"), sheet, () => sheet.map((line) => el("li", {}, line)));
  draw($("log"), talk, () => talk.map((line) => el("li", {}, named(line, seats))).reverse());
  drawSeats(room, link);
  if (view) drawFelt(room);
  if (!$("controls").hidden) drawControls(room, link, act);
}

function toast(message) {
  $("toast").replaceChildren(...named(message, room.seats));
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 4000);
}

$("link").value = location.origin + location.pathname;
$("copy").onclick = async () => {
  $("link").select();
  await navigator.clipboard?.writeText($("link").value); // not there on plain HTTP from elsewhere
  if (navigator.clipboard) $("copy").textContent = "Copied";
};
$("name").value = localStorage.getItem("bluff name") ?? "";
$("sit").onsubmit = (event) => {
  event.preventDefault();
  localStorage.setItem("bluff name", $("name").value);
  link.send({ type: "sit", name: $("name").value });
};
$("show-rules").onclick = () => $("rules").showModal();
