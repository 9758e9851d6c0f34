export const OPENAI_URL = 'https://api.openai.com/v1';
/** The origins of OpenAI's own API, with its regions such as `eu.api.openai.com`. */
export const OPENAI_ORIGINS = /^https:\/\/([a-z]+\.)?api\.openai\.com$/;
