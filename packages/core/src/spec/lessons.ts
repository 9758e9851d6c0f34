/** What a remedy has taught a provider about a model. */
export interface Lesson {
  model: string;
  remedy: string;
  /** What the operator can state so that the remedy is not needed, such as `vision: false`, or else what is changed. */
  setting: string;
  /** Whom it is applied to: every caller of the model, or only the conversations that learnt it. */
  scope: 'everyone' | 'conversation';
  /** Set when trial found it, since the host did not say what it wants. */
  byTrial?: boolean;
  /** With the scope `conversation`: their ids. */
  conversations?: string[];
}
