// On an older Node, undici or `JSON.rawJSON` would fail later, with an error that names no cause.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major < 24 && !(major === 22 && minor >= 19)) {
  throw new Error(`This is Node ${process.versions.node}. Turnout needs Node 22.19+ or 24+.`);
}
