// What the playground adds to SimCord's page: Go to, buttons that let time pass, and links that stay here.

const LOOK_EVERY_MS = 2000;
const here = new URLSearchParams(location.search);
const viewer = document.getElementById("viewer-picker");
const conversation = document.getElementById("channel-message-list");

viewer.closest("label").insertAdjacentHTML(
  "afterend",
  `<button id="skip" class="toolbar-button" type="button">Skip to tomorrow</button>
   <label class="viewer-control" id="go-to">Go to <select aria-label="Go to"></select></label>
   <button id="wait" class="toolbar-button" type="button">+10 min</button>
   <time id="today" class="toolbar-status"></time>`,
);
const places = document.querySelector("#go-to select");
const skip = document.getElementById("skip");
const wait = document.getElementById("wait");

async function ask(what) {
  const headers = { "X-Simcord-Capability": location.hash.slice(1) };
  const response = await fetch(`/api/action?${what}`, { method: "POST", headers });
  if (!response.ok) throw new Error(`${what}: HTTP ${response.status}`);
  return response.json();
}

function addressOf(channel, message = "") {
  return `/?${new URLSearchParams({ channel, message, viewer: viewer.value })}${location.hash}`;
}

async function listChannels() {
  const { channels, now } = await ask("channels");
  const options = channels.map(([id, name], i) => new Option(`${i ? "↳" : "#"} ${name}`, id));
  if (options.map((o) => o.outerHTML).join("") !== places.innerHTML) {
    places.replaceChildren(...options);
    places.value = here.get("channel") ?? channels[0][0];
  }
  const day = { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" };
  document.getElementById("today").textContent = new Date(now).toLocaleDateString("en-GB", day);
}

// A link to a channel or message leads to its place here. No other page of Discord's exists here.
function keepLinksHere() {
  for (const link of document.querySelectorAll('a[href^="https://discord.com/"]')) {
    const [, kind, , channel, message] = link.pathname.split("/");
    link.removeAttribute("target");
    if (kind !== "channels") {
      link.removeAttribute("href");
      link.title = "This link works only in Discord.";
      continue;
    }
    if (link.textContent === link.href) {
      link.textContent = [...places.options].find((o) => o.value === channel)?.text ?? "Go there";
    }
    link.href = addressOf(channel, message);
  }
}

new MutationObserver(keepLinksHere).observe(document.body, { childList: true, subtree: true });

// Open at the linked message, or else the newest, and stay there while the pictures load.
const opening = new ResizeObserver(() => {
  const id = CSS.escape(here.get("message") ?? "");
  const linked = conversation.querySelector(`[data-message-id="${id}"]`);
  const timeline = conversation.parentElement;
  if (linked) linked.scrollIntoView();
  else timeline.scrollTop = timeline.scrollHeight;
});
opening.observe(conversation);
for (const event of ["pointerdown", "wheel", "keydown", "input"]) {
  addEventListener(event, () => opening.disconnect(), { once: true });
}

places.addEventListener("change", () => location.assign(addressOf(places.value)));
viewer.addEventListener("change", () => history.replaceState(null, "", addressOf(places.value)));

skip.addEventListener("click", async () => {
  skip.disabled = true;
  skip.textContent = "A day passes…";
  await ask("skip-a-day").finally(() => location.reload());
});

wait.addEventListener("click", async () => {
  wait.disabled = true;
  await ask("skip-ten-minutes").finally(() => (wait.disabled = false));
});

// SimCord drops a click that comes while it is busy. This keeps it, unless its button has gone.
let kept = null;
const isBusy = (button) => button.getAttribute("aria-disabled") === "true";
conversation.addEventListener(
  "click",
  ({ target }) => {
    const button = target.closest(".component-button");
    kept = button && isBusy(button) ? button : null;
  },
  { capture: true },
);
new MutationObserver(() => {
  if (kept?.isConnected && !isBusy(kept)) kept.click();
}).observe(conversation, { attributeFilter: ["aria-disabled"], subtree: true });

// As in Discord, a click on a command's name types it.
conversation.addEventListener("click", ({ target }) => {
  if (target.matches(".command-mention, .inline-code") && target.textContent.startsWith("/")) {
    const composer = document.getElementById("channel-composer-input");
    composer.value = target.textContent;
    composer.focus();
    composer.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

listChannels();
setInterval(listChannels, LOOK_EVERY_MS);
