/** What a remedy has taught a provider about a model. */
export interface Lesson {
  model: string;
  remedy: string;
  /** What the operator can state so that the remedy is not needed, such as `vision: false`. */
  setting: string;
}
