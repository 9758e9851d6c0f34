export const CSS = `
:root {
  color-scheme: light dark;
  --page: #f4f5f7; --card: #fff; --ink: #1b2230; --muted: #596375; --line: #e0e3e9;
  --accent: #2760bd; --chosen: #e4edfc; --good: #17703f; --good-back: #e5f5eb;
  --warn: #8a4b00; --warn-back: #fdf0d8; --miss: #c62a36; --edit: #6a45c4;
  --system: #55627a; --tools: #a3aec2; --userText: #e9a820; --assistantText: #2f9e77;
  --thinking: #a78be6; --toolCalls: #1f4f9e; --toolResults: #6aa7ef; --media: #e07a9f;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11151c; --card: #1a202a; --ink: #e5e9f0; --muted: #9ba6b8; --line: #2c3442;
    --accent: #85b4f7; --chosen: #21324d; --good: #74d6a0; --good-back: #15301f;
    --warn: #f3c271; --warn-back: #3a2b10; --miss: #ff7d85; --edit: #bfa5ff;
    --system: #66738c; --tools: #a3aec2; --toolCalls: #a9ccf8; --toolResults: #3f7fd1;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
body {
  display: grid; grid-template: auto 1fr / 16rem minmax(0, 1fr); min-height: 100vh; margin: 0;
  background: var(--page); color: var(--ink);
  font: 0.875rem/1.45 system-ui, 'Segoe UI', 'Liberation Sans', sans-serif; font-variant-numeric: tabular-nums;
}
h1, h2, h3, p, dl, dd, ul { margin: 0; padding: 0; }
ul { list-style: none; }
h1 { font-size: 1rem; }
h1 span { color: var(--muted); font-weight: 400; }
h2 { font-size: 1.25rem; overflow-wrap: anywhere; }
h3 { font-size: 0.875rem; }
#skip { position: absolute; top: -4rem; left: 0.5rem; padding: 0.5rem; }
#skip:focus { top: 0.5rem; }

header {
  grid-column: 1 / -1; display: flex; justify-content: space-between; gap: 1rem; padding: 0.7rem 1.25rem;
  background: var(--card); border-bottom: 1px solid var(--line);
}
#status { color: var(--miss); }
#status.live { color: var(--good); }
#status::before { content: '● ' / ''; }

nav { position: sticky; top: 0; align-self: start; max-height: 100vh; overflow-y: auto; padding: 0.25rem 0 1rem 0.75rem; }
nav h2 { padding: 1rem 0.6rem 0.25rem; color: var(--muted); font-size: 0.75rem; font-weight: 400; }
nav a { display: block; padding: 0.45rem 0.6rem; border-radius: 6px; color: inherit; text-decoration: none; }
nav a:focus-visible { outline-offset: -2px; }
nav a:hover { background: var(--line); }
nav a[aria-current] { background: var(--chosen); }
nav a.subagent, nav a.side { margin-left: 0.9rem; }
nav strong, nav small { display: block; overflow: hidden; text-overflow: ellipsis; }
nav strong { white-space: nowrap; }
small, dt, .note, #subtitle, label, dd + dd, thead { color: var(--muted); font-size: 0.78rem; }

main { padding: 1rem 1.25rem; max-width: 84rem; }
main:focus-visible { outline: none; }
#thread { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem; }
.card { min-width: 0; padding: 0.75rem 1rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.card > h3 { margin-bottom: 0.4rem; }
.heading { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 1rem; }
label { display: flex; align-items: center; gap: 0.2rem; }
#subtitle, #turn-note, #misses { overflow-wrap: anywhere; }
#advice { padding: 0.6rem 1rem; border-radius: 8px; background: var(--good-back); color: var(--good); font-weight: 600; }
#advice.compact { background: var(--warn-back); color: var(--warn); }
.tiles, .pair { display: grid; gap: 0.75rem; grid-template-columns: repeat(4, minmax(0, 1fr)); }
.pair { grid-template-columns: repeat(2, minmax(0, 1fr)); }
dt + dd { font-size: 1.45rem; font-weight: 600; line-height: 1.3; }

.plot { display: grid; grid-template-columns: minmax(0, 1fr) 15rem; gap: 0.5rem 1rem; align-items: start; margin-top: 0.4rem; }
#chart { min-height: 330px; border-radius: 4px; }
#turn-note { min-height: 1.3rem; margin-top: 0.25rem; color: var(--muted); font-size: 0.78rem; }
table { width: 100%; border-collapse: collapse; }
caption { padding: 0.2rem 0; text-align: left; font-weight: 600; }
th { font-weight: 400; text-align: left; }
td { text-align: right; white-space: nowrap; }
.legend { font-size: 0.78rem; }
.legend th, .largest th { max-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.legend th { width: 65%; padding: 0.1rem 0; }
.legend td { padding-left: 0.5rem; }
.legend .tool { color: var(--muted); }
.legend .tool th { padding: 0 0 0 1.8rem; }
.swatch { display: inline-block; width: 0.7rem; height: 0.7rem; margin-right: 0.45rem; border-radius: 2px; }
.largest th { width: 24%; padding: 0.12rem 0; }
.largest td { padding-left: 0.75rem; }
.largest td:nth-child(2) { width: 55%; }
.bar { display: block; min-width: 2px; height: 0.55rem; border-radius: 2px; background: var(--toolResults); }
#misses { max-height: 14rem; overflow-y: auto; }
#misses li + li { margin-top: 0.4rem; }
#misses small { display: block; }
.miss, .error { color: var(--miss); }
.edit { color: var(--edit); }

.scroll { position: relative; max-height: 26rem; overflow: auto; margin-bottom: 0.5rem; }
.turns th, .turns td { padding: 0.3rem 0.5rem; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
.turns thead th { position: sticky; top: 0; background: var(--card); }
.turns :is(th, td):nth-child(2) { min-width: 12rem; text-align: left; white-space: normal; }
.turns td span { display: block; }

@media (max-width: 62rem) {
  .plot, .pair { grid-template-columns: minmax(0, 1fr); }
  .tiles { grid-template-columns: repeat(2, minmax(0, 1fr)); }
}
@media (max-width: 44rem) {
  body { grid-template: auto auto 1fr / minmax(0, 1fr); }
  nav { position: static; max-height: 11rem; padding: 0 0.75rem 0.5rem; border-bottom: 1px solid var(--line); }
  main { padding: 0.75rem; }
}
`;
