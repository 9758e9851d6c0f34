// What the guards share with the `turnout` package.
export {};
