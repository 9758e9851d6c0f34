const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M1 10h4v5H1zM6 6h4v9H6zM11 1h4v14h-4z' fill='%233b78d8'/%3E%3C/svg%3E";

const tile = (id: string, name: string, attributes = ''): string =>
  `<div class="card"><dt>${name}</dt><dd id="${id}"${attributes}></dd><dd id="${id}-note" class="note"></dd></div>`;

/** A sum of money, over a table of its parts. */
const moneyCard = (
  id: string,
  label: string,
  table: string,
  by: string,
): string => `<section id="${id}-card" class="card">
  <h3 id="${id}-scope" class="label">${label}</h3>
  <p class="sum"><span id="${id}"></span> <span id="${id}-note" class="note"></span></p>
  <table class="shares" aria-label="By ${by}"><tbody id="${table}"></tbody></table>
</section>`;

const copyable = (id: string, name: string): string =>
  `<h3 id="${id}-title">${name}</h3><div class="copyable"><code id="${id}"></code><button id="copy-${id}" type="button" aria-describedby="${id}-title">Copy</button></div>`;

const SUMMARY = `<div id="summary" class="stack" hidden>
  <div class="heading"><h2>Overview</h2><p id="since" class="note"></p></div>
  <p id="restarted" class="notice" hidden>The gateway has restarted. Conversations and waste are counted anew from there. Only a ledger keeps earlier spending.</p>
  <section class="card"><h3>What needs attention</h3><ul id="attention" class="flagged"></ul>
    <details id="more" hidden><summary id="more-title"></summary><ul id="more-attention" class="flagged"></ul></details></section>
  <div id="totals" class="stack">
    <div id="ledger-choices" class="choices">
      <h3>Spending <small>from the ledger, by days in UTC</small></h3>
      <select id="period" aria-label="Period">
        <option value="31">In the last 31 days</option>
        <option value="today">Today</option>
        <option value="week">In the last 7 days</option>
        <option value="month">This month</option>
        <option value="last-month">Last month</option>
        <option value="all">In all</option>
      </select>
      <select id="whose" aria-label="Whose spending" hidden><option value="">Everyone</option></select>
      <a id="export" class="button">Export CSV</a>
    </div>
    <p id="ledger-away" class="notice" data-tone="bad">The ledger's database does not answer, so its figures are hidden. The page keeps trying.</p>
    <div class="pair">
      ${moneyCard('total-cost', 'Spent', 'total-models', 'model')}
      <section id="callers-card" class="card" hidden>
        <h3>By caller</h3>
        <table class="shares" aria-label="By caller"><tbody id="callers"></tbody></table>
      </section>
    </div>
    <div id="ledger-cards" class="pair">
      <section id="days-card" class="card" hidden>
        <h3>By day <small id="days-note"></small></h3>
        <div id="days" aria-hidden="true"></div>
        <div id="days-axis" class="note"></div>
        <details><summary>Each day's amount</summary><table class="shares" aria-label="By day"><tbody id="day-rows"></tbody></table></details>
      </section>
      <section id="budgets-card" class="card" hidden>
        <h3>Budgets</h3>
        <table class="shares" aria-label="Budgets"><tbody id="budgets"></tbody></table>
      </section>
    </div>
    ${moneyCard('total-waste', 'Wasted since the gateway started', 'total-causes', 'cause')}
  </div>
  <section id="empty" class="card" hidden>
    <h2 id="empty-title"></h2>
    <p>Send a turn through the gateway. This page then shows what it cost, what was wasted and why, and what to do next.</p>
    ${copyable('command', 'Start Claude Code')}
    ${copyable('curl', 'Or send one turn with curl')}
    <p id="token-note" class="note"></p>
    ${copyable('base-url', 'Or give any Anthropic client this base URL')}
    <p class="note">If your app mounts the gateway at another path than this, use that path.</p>
  </section>
  <section id="targets-card" class="card">
    <h3>Targets <small>where the routes send turns</small></h3>
    <ul id="targets" class="flagged"></ul>
  </section>
</div>`;

const THREAD = `<div id="thread" class="stack" hidden>
  <div class="heading"><h2 id="title"></h2><p id="subtitle" class="note"></p></div>
  <p id="advice" class="notice"></p>
  <ul id="warnings"></ul>
  <ul id="notices"></ul>
  <div class="pair">
    ${moneyCard('cost', 'Spent in this conversation', 'models', 'model')}
    ${moneyCard('waste', 'Wasted in this conversation', 'causes', 'cause')}
  </div>
  <ul id="threads" aria-label="Threads of this conversation"></ul>
  <dl class="tiles">
    ${tile('next', 'Next turn')}
    ${tile('context', 'Context')}
    ${tile('countdown', 'Cache expires in', ' role="timer"')}
    ${tile('hits', 'Read from cache')}
  </dl>
  <section class="card" aria-labelledby="chart-title">
    <h3><span id="chart-title">What fills the context</span> <small>tokens by turn; point at one, or use the arrow keys</small></h3>
    <div class="plot">
      <div>
        <div id="chart" tabindex="0" role="slider" aria-labelledby="chart-title"
          aria-description="Arrow keys choose a turn, and Escape returns to the latest. The table of turns has the same figures."></div>
        <ul id="key" aria-label="Key to the marks"></ul>
        <div class="picked"><p id="turn-note"></p><button id="latest" type="button">Latest turn</button></div>
      </div>
      <table class="legend"><caption id="legend-title"></caption><tbody id="legend"></tbody></table>
    </div>
  </section>
  <div class="pair">
    <section id="tips-card" class="card"><h3>Ways to save</h3><ul id="tips"></ul></section>
    <section id="largest-card" class="card">
      <h3>Largest tool results <small>in tokens, sent again with every turn</small></h3>
      <table class="shares" aria-label="Largest tool results"><tbody id="largest"></tbody></table>
    </section>
  </div>
  <section class="card">
    <h3 id="turns-title">Turns</h3>
    <div id="turns-box" tabindex="0" role="group" aria-labelledby="turns-title">
      <table class="turns" aria-labelledby="turns-title"><thead id="turns-head"></thead><tbody id="turns"></tbody></table>
    </div>
  </section>
</div>`;

const WORDS = Object.entries({
  Token: 'The unit in which a model reads, writes and charges: about four characters of English.',
  'Turn, thread':
    "A turn is one request and its reply, and sends the whole history again. A thread is one history: the main one, or a subagent's. Side calls make titles and summaries.",
  'Context, window': 'All that the next turn sends, and the most that the model can take.',
  Compact: 'To replace the history with a summary, so that later turns are smaller.',
  'Cache, warm, cold':
    'A provider keeps the last prompt for a while, and charges far less to read it again. A cache write puts new text there, and may cost extra. The cache is warm until it expires, and then cold.',
  'Cache miss':
    'A turn paid in full for text that the turn before had sent. The difference counts as wasted, and so does a whole turn that was cancelled or broke off.',
  'Target, passthrough':
    "A target is a provider that a route sends turns to. Passthrough relays Claude's own models to Anthropic, untouched.",
  Effort: 'How much the model was asked to think.',
  '≈, + ?':
    '≈ marks an estimate, or a sum that holds one. + ? marks a sum that leaves out calls with no known price.',
}).map(([word, meaning]) => `<div><dt>${word}</dt><dd>${meaning}</dd></div>`);

/** The page has no data in it. Its script puts all that in as text nodes. */
export const HTML = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Turnout inspector</title>
<link rel="icon" href="${ICON}">
<link rel="stylesheet" href="assets/page.css">
<script type="module" src="assets/main.js"></script>
</head>
<body>
<button id="skip" type="button">Skip the list of conversations</button>
<header>
  <h1>Turnout <span>inspector</span></h1>
  <p id="viewer" class="note"></p>
  <p id="status" role="status">Connecting</p>
</header>
<nav aria-label="Conversations">
  <a id="to-overview" href="#overview"><strong>Overview</strong><span id="all-cost"></span><small id="all-note"></small></a>
  <div class="heading"><h2 id="list-title"></h2><button id="sort" class="needless" type="button">Sort by latest</button></div>
  <ul id="list"></ul>
</nav>
<main id="main" tabindex="-1">
  <noscript>This page needs JavaScript. The same data is in conversations.json.</noscript>
  <section id="gone" class="card" hidden><h2 id="gone-title"></h2><p id="gone-text"></p><p id="gone-link"></p></section>
  ${SUMMARY}
  ${THREAD}
  <details id="words" class="card"><summary>What the words mean</summary><dl class="words">${WORDS.join('')}</dl></details>
</main>
</body>
</html>
`;
