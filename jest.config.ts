import type { Config } from 'jest';

export default {
  testMatch: ['<rootDir>/{packages,examples,bench}/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/packages/[^/]+/dist'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2024' } }] },
  moduleNameMapper: {
    '^@turnout/([^/]+)/internal$': '<rootDir>/packages/$1/src/internal.ts',
    '^@turnout/core/(kit|middleware|overflow)$': '<rootDir>/packages/core/src/$1.ts',
    '^@turnout/([^/]+)$': '<rootDir>/packages/$1/src/index.ts',
    '^turnout/kit$': '<rootDir>/packages/turnout/src/kit.ts',
    '^turnout/testing$': '<rootDir>/packages/testing/src/index.ts',
    '^turnout$': '<rootDir>/packages/turnout/src/index.ts',
  },
  // Jest leaves one core free by default, which halves the speed of a machine with two.
  maxWorkers: '100%',
  testTimeout: 60_000,
  coverageProvider: 'v8',
} satisfies Config;
