import express, { type Express } from 'express';
import { createProxyMiddleware } from 'http-proxy-middleware';
import { attributionStripper } from 'turnout';

/** One middleware and no gateway, in front of a server that speaks the Messages API itself, such as vLLM. */
export function createApp(target: string): Express {
  return express().use(attributionStripper(), createProxyMiddleware({ target, changeOrigin: true }));
}
