/** One word for a POSIX shell, in which nothing is expanded. */
export function quoted(text: string): string {
  return /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** How this user runs the command. In a checkout, and in a project that installed it, it is not on PATH. */
export function commandName(): string {
  const { npm_package_name: project, npm_command: npm } = process.env;
  if (project === 'turnout-workspace') return 'npm run -s turnout --';
  return npm ? 'npx turnout' : 'turnout';
}
