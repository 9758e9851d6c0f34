export { type EffortMapperOptions, effortMapper } from './effort-mapper.ts';
