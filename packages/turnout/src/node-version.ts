// The core makes the same check when it loads. The command cannot wait for that: a very old Node fails to link the
// core's imports before any of its code runs. So this module imports nothing.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

export const isTooOld = major < 24 && !(major === 22 && minor >= 19);
export const NEEDED = `This is Node ${process.versions.node}. Turnout needs Node 22.19+ or 24+.`;
