// Removes earlier builds. tsc leaves the output of a source file that was deleted, and a package would ship it.
import { globSync, rmSync } from 'node:fs';

for (const folder of globSync(['packages/*/dist', 'tarballs'])) rmSync(folder, { recursive: true });
