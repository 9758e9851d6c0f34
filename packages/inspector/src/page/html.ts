const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M1 10h4v5H1zM6 6h4v9H6zM11 1h4v14h-4z' fill='%233b78d8'/%3E%3C/svg%3E";

/** The page has no data in it. Its script puts all that in as text nodes. */
export const HTML = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Turnout inspector</title>
<link rel="icon" href="${ICON}">
<link rel="stylesheet" href="assets/uplot.css">
<link rel="stylesheet" href="assets/page.css">
<script defer src="assets/uplot.js"></script>
<script type="module" src="assets/main.js"></script>
</head>
<body>
<button id="skip" type="button">Skip to the conversation</button>
<header>
  <h1>Turnout <span>inspector</span></h1>
  <p id="status" role="status">Connecting</p>
</header>
<nav id="list" aria-label="Conversations"></nav>
<main id="main" tabindex="-1">
  <noscript>This page needs JavaScript. The same data is in conversations.json.</noscript>
  <section id="empty" class="card" hidden>
    <h2>No conversations yet</h2>
    <p>A conversation appears here when a reply through this gateway process has ended.</p>
  </section>
  <div id="thread" hidden>
    <div class="heading"><h2 id="title"></h2><p id="subtitle"></p></div>
    <p id="advice"></p>
    <dl class="tiles">
      <div class="card"><dt>Context</dt><dd id="context"></dd><dd id="context-note"></dd></div>
      <div class="card"><dt>Cache expires in</dt><dd id="countdown" role="timer"></dd><dd id="countdown-note"></dd></div>
      <div class="card"><dt>Read from cache</dt><dd id="hits"></dd><dd id="hits-note"></dd></div>
      <div class="card"><dt>Cost so far</dt><dd id="cost"></dd><dd id="cost-note"></dd></div>
    </dl>
    <section class="card" aria-labelledby="chart-title">
      <div class="heading">
        <h3 id="chart-title">Context by turn</h3>
        <label id="whole-label"><input id="whole" type="checkbox"> Show the whole window</label>
      </div>
      <div class="plot">
        <div id="chart" tabindex="0" role="slider" aria-labelledby="chart-title"
          aria-description="Arrow keys choose a turn. The table of turns has the same figures."></div>
        <table class="legend"><caption id="legend-title"></caption><tbody id="legend"></tbody></table>
      </div>
      <p id="turn-note"></p>
    </section>
    <div class="pair">
      <section class="card"><h3>Largest tool results</h3><div id="largest"></div></section>
      <section class="card"><h3>Cache misses</h3><div id="misses"></div></section>
    </div>
    <section class="card">
      <h3 id="turns-title">Turns</h3>
      <div class="scroll" tabindex="0" role="group" aria-labelledby="turns-title">
        <table class="turns" aria-labelledby="turns-title"><thead id="turns-head"></thead><tbody id="turns"></tbody></table>
      </div>
      <p class="note">A unit is the price of one uncached input token. Figures with ≈ are local estimates,
        scaled to the total that the provider reported.</p>
    </section>
  </div>
</main>
</body>
</html>
`;
