export const CSS = `
:root {
  color-scheme: light dark;
  --page: #f4f5f7; --card: #fff; --ink: #1b2230; --muted: #596375; --line: #e0e3e9;
  --accent: #2760bd; --chosen: #e4edfc; --good: #17703f; --good-back: #e5f5eb;
  --warn: #8a4b00; --warn-back: #fdf0d8; --miss: #c62a36; --bad-back: #fde9ea; --edit: #6a45c4;
  --system: #55627a; --tools: #a3aec2; --userText: #e9a820; --assistantText: #2f9e77;
  --thinking: #a78be6; --toolCalls: #1f4f9e; --toolResults: #6aa7ef; --media: #e07a9f;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151c; --card: #1a202a; --ink: #e5e9f0; --muted: #9ba6b8; --line: #2c3442;
    --accent: #85b4f7; --chosen: #21324d; --good: #74d6a0; --good-back: #15301f;
    --warn: #f3c271; --warn-back: #3a2b10; --miss: #ff8f96; --bad-back: #3d1a1e; --edit: #bfa5ff;
    --system: #66738c; --tools: #a3aec2; --toolCalls: #a9ccf8; --toolResults: #3f7fd1;
  }
}
* { box-sizing: border-box; }
[hidden], ul:empty:not(#list) { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
html { overflow-y: scroll; }
body {
  display: grid; grid-template: auto 1fr / 18.5rem minmax(0, 1fr); min-height: 100vh; margin: 0;
  background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 0.875rem/1.45 system-ui, 'Segoe UI', 'Liberation Sans', sans-serif; font-variant-numeric: tabular-nums;
}
h1, h2, h3, p, dl, dd, ul { margin: 0; padding: 0; }
ul { list-style: none; }
h1 { flex: none; font-size: 1rem; }
h1 span { color: var(--muted); font-weight: 400; }
h2 { font-size: 1.25rem; }
h3 { font-size: 0.875rem; }
a { color: var(--accent); }
small, .note, .label, thead, .tiles dt { color: var(--muted); font-size: 0.78rem; font-weight: 400; }
button, .button, select {
  padding: 0.2rem 0.6rem; border: 1px solid var(--line); border-radius: 6px;
  background: var(--card); color: var(--accent); font: inherit; font-size: 0.78rem; text-decoration: none; cursor: pointer;
}
select { max-width: 12rem; color: inherit; }
summary { color: var(--accent); cursor: pointer; }
code { font-family: ui-monospace, 'Liberation Mono', monospace; }
.needless { visibility: hidden; }
.good { color: var(--good); }
.warn { color: var(--warn); }
.bad, .miss { color: var(--miss); }
.edit { color: var(--edit); }
.chip { padding: 0 0.5rem; border-radius: 1rem; background: var(--line); font-size: 0.72rem; font-weight: 600; white-space: nowrap; }
.chip.good { background: var(--good-back); }
.chip.warn { background: var(--warn-back); }
.chip.bad { background: var(--bad-back); }
#skip { position: absolute; top: -4rem; left: 0.5rem; padding: 0.5rem; }
#skip:focus { top: 0.5rem; }

header {
  grid-column: 1 / -1; display: flex; align-items: baseline; gap: 1rem; padding: 0.7rem 1.25rem;
  background: var(--card); border-bottom: 1px solid var(--line);
}
#viewer { flex: 1; overflow: hidden; text-align: right; text-overflow: ellipsis; white-space: nowrap; }
#status { color: var(--good); }
#status::before { content: '● ' / ''; }
.offline #status { color: var(--miss); }
.offline :is(main, nav) { opacity: 0.6; }

/* Each row of the list has a fixed size, so that no update moves another. */
nav { position: sticky; top: 0; display: flex; flex-direction: column; align-self: start; max-height: 100vh; padding: 1rem 0 0.5rem 0.75rem; }
nav .heading { padding: 0.75rem 0 0.25rem 0.6rem; }
nav h2 { color: var(--muted); font-size: 0.78rem; font-weight: 400; }
nav a {
  display: grid; flex: none; grid-template-columns: minmax(0, 1fr) auto; align-content: center; align-items: center;
  gap: 0 0.5rem; height: 3.4rem; padding: 0 0.6rem; border-radius: 6px; color: inherit; text-decoration: none;
}
nav a > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
nav a > span { justify-self: end; }
nav a:focus-visible, #threads a:focus-visible { outline-offset: -2px; }
nav a:hover { background: var(--line); }
nav a[aria-current] { background: var(--chosen); }
nav a.dropped { opacity: 0.55; }
#all-note { grid-column: 1 / -1; }
#list { overflow: auto; }

main { padding: 1rem 1.25rem; max-width: 84rem; }
main:focus-visible { outline: none; }
.stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem; }
.card { min-width: 0; padding: 0.75rem 1rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.card > h3:not(.label) { margin-bottom: 0.4rem; }
.heading { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 1rem; }
.tiles { display: grid; gap: 0.75rem; grid-template-columns: repeat(4, minmax(0, 1fr)); }
.pair { display: grid; gap: 0.75rem; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); }
.pair:not(:has(> :not([hidden]))) { display: none; }
.figure { font-size: 1.2rem; font-weight: 600; line-height: 1.35; }
.sum { margin-bottom: 0.25rem; }
.sum .figure { margin-right: 0.3rem; font-size: 1.65rem; }
.sum .note { display: inline-block; }

.notice, #warnings li, #notices li { padding: 0.5rem 1rem; border-radius: 8px; background: var(--back, var(--chosen)); }
[data-tone='good'] { --tone: var(--good); --back: var(--good-back); }
[data-tone='warn'] { --tone: var(--warn); --back: var(--warn-back); }
[data-tone='bad'] { --tone: var(--miss); --back: var(--bad-back); }
#advice { padding-block: 0.7rem; border-left: 4px solid var(--tone, var(--accent)); }
#advice strong { display: block; color: var(--tone); font-size: 1.05rem; }
#warnings, #notices { display: grid; gap: 0.4rem; }
#words, #words dl { margin-top: 0.75rem; }
#tips, .words { display: grid; gap: 0.6rem 2rem; grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)); }
#tips strong, .words dt { display: block; font-weight: 600; }
.words { font-size: 0.78rem; }
.words dd { color: var(--muted); }

#threads { position: relative; display: flex; overflow-x: auto; box-shadow: inset 0 -1px var(--line); }
#threads a {
  display: block; width: 11.5rem; padding: 0.3rem 0.75rem; border-bottom: 2px solid transparent;
  color: var(--muted); text-decoration: none;
}
#threads a > * { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
#threads a:hover { color: var(--ink); }
#threads a[aria-current] { border-color: var(--accent); color: var(--accent); }

table { width: 100%; border-collapse: collapse; }
caption { padding: 0.2rem 0; text-align: left; font-weight: 600; }
th { font-weight: 400; text-align: left; }
td { text-align: right; white-space: nowrap; }
.shares :is(th, td) { padding: 0.12rem 0; vertical-align: baseline; }
.shares td { width: 1%; padding-left: 0.75rem; }
.shares td:has(.track) { width: 22%; }
.shares th small, .flagged small { display: block; }
.shares tr:has(th small:not(:empty)) > * { padding-block: 0.25rem; }
.track { display: inline-block; width: 100%; min-width: 2rem; height: 0.5rem; border-radius: 2px; background: var(--page); }
.bar { display: block; height: 100%; border-radius: 2px; background: var(--toolResults); }
.bar.warn { background: var(--userText); }
.bar.bad { background: var(--miss); }
.flagged li:not(.calm) { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); align-items: baseline; justify-items: start; padding: 0.3rem 0; }

.plot { display: grid; grid-template-columns: minmax(0, 1fr) 16rem; gap: 0.5rem 1rem; align-items: start; margin-top: 0.4rem; }
#chart { position: relative; display: flex; height: 15rem; margin: 2rem 0 1.6rem; padding-left: 2.8rem; color: var(--muted); font-size: 0.72rem; white-space: nowrap; }
#chart p { position: absolute; inset-inline: 0; border-bottom: 1px solid var(--line); }
#chart div { position: relative; display: flex; flex: 0 1 3.5rem; flex-direction: column-reverse; align-items: center; min-width: 0; cursor: pointer; }
#chart div > * { flex: none; line-height: 1.1; }
#chart span { width: 80%; }
#chart .numbered::after { content: attr(data-turn); position: absolute; top: 100%; }
#chart .pointed { background: var(--chosen); }
#key { display: flex; flex-wrap: wrap; gap: 0 0.9rem; margin-bottom: 0.3rem; color: var(--muted); font-size: 0.72rem; }
.picked { display: flex; align-items: baseline; gap: 0.75rem; }
#turn-note { flex: 1; font-size: 0.78rem; }
.legend { font-size: 0.78rem; }
.legend th { padding: 0.1rem 0; }
.legend td { width: 1%; padding-left: 0.5rem; vertical-align: top; }
.legend .tool { color: var(--muted); }
.legend .tool th { padding: 0 0 0 1.15rem; }
.swatch { display: inline-block; width: 0.7rem; height: 0.7rem; margin-right: 0.45rem; border-radius: 2px; }

#turns-box { position: relative; max-height: 26rem; overflow: auto; overflow-anchor: none; }
.turns :is(th, td) { padding: 0.3rem 0.5rem; border-bottom: 1px solid var(--line); background: var(--card); text-align: right; white-space: nowrap; }
.turns thead th { position: sticky; top: 0; z-index: 1; }
.turns th:first-child { position: sticky; left: 0; }
.turns thead th:first-child { z-index: 2; }
.turns :is(th, td):nth-child(3) { min-width: min(19rem, 46vw); text-align: left; white-space: normal; }
.turns td span { display: block; font-size: 0.78rem; }

.choices { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4rem; }
.choices h3 { flex: 1 0 18rem; }
body:not(.no-ledger) #ledger-away, .no-ledger :is(#total-cost-card, #callers-card, #ledger-cards, #export) { display: none; }
#days { position: relative; display: flex; gap: 2px; height: 8rem; margin-top: 0.5rem; border-bottom: 1px solid var(--muted); }
#days div { display: flex; flex: 1; flex-direction: column; justify-content: end; min-width: 0; }
#days div:hover { background: var(--page); }
#days-axis { display: flex; justify-content: space-between; margin-bottom: 0.25rem; }

#empty, #gone { padding: 1.25rem; }
#gone p, #empty h2 + p { max-width: 44rem; margin-top: 0.4rem; }
#empty h3 { margin-top: 1rem; }
.copyable { display: flex; align-items: center; gap: 0.75rem; margin-bottom: 0.25rem; padding: 0.5rem 0.75rem; border-radius: 6px; background: var(--page); }
.copyable code { flex: 1; }
.copyable span { display: inline-block; }
.copyable button { flex: none; min-width: 4.5rem; }

@media (max-width: 66rem) {
  .plot { grid-template-columns: minmax(0, 1fr); }
  .tiles { grid-template-columns: repeat(2, minmax(0, 1fr)); }
}
@media (max-width: 48rem) {
  body { grid-template: auto auto 1fr / minmax(0, 1fr); }
  header { padding-inline: 0.75rem; }
  nav { position: static; padding: 0.5rem 0.75rem; border-bottom: 1px solid var(--line); }
  nav .heading { padding-top: 0.4rem; }
  #to-overview { height: 2.9rem; }
  #list { display: flex; gap: 0.4rem; }
  #list a { width: 17rem; border: 1px solid var(--line); }
  main { padding: 0.75rem; }
  .card { padding-inline: 0.75rem; }
  .shares:not([aria-label='Budgets']) td:has(.track) { display: none; }
  .flagged li:not(.calm) { grid-template-columns: minmax(0, 1fr); }
  .copyable { flex-direction: column; align-items: start; gap: 0.4rem; }
}
`;
