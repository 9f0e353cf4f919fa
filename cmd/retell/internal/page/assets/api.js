// Requests to the host.

/** @import {Readings} from '../contract.js' */
import { campaign, recall } from './device.js';

/** @typedef {Record<string, string | number | boolean | undefined>} Query */

const campaigns = new URL('../api/v1/campaigns', import.meta.url);

/** The host's answer that it will not do something. Any other error means that no answer came. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} fault */
  constructor({ code, message }) {
    super(message.charAt(0).toUpperCase() + message.slice(1));
    this.code = code;
  }
}

/** @param {unknown} error */
export const explain = (error) => (error instanceof Refusal ? error.message : 'The host cannot be reached. Check the connection, then try again.');

/**
 * @param {string} path under /api/v1/campaigns
 * @param {string} token
 * @param {{query?: Query, body?: object, signal?: AbortSignal}} [options] empty parameters are left out
 */
export async function request(path, token, { query = {}, body, signal } = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value).map(([name, value]) => [name, String(value)]));
  const response = await fetch(`${campaigns}${path}?${search}`, {
    method: body ? 'POST' : 'GET', body: JSON.stringify(body), signal,
    headers: { Authorization: `Bearer ${token}`, ...(body && { 'Content-Type': 'application/json' }) },
  });
  if (response.ok) return response;
  throw new Refusal((await response.json()).error); // a proxy's own error page is no JSON, and so no answer
}

/** @type {(route: string, options?: Parameters<typeof request>[2]) => Promise<Response>} */
export const ask = (route, options) => request(`/${campaign}/${route}`, recall('link')?.token ?? '', options);

/** A phone that changes networks leaves its requests hanging. */
export const patience = () => AbortSignal.timeout(15_000);

/**
 * @template {keyof Readings} Route
 * @param {Route} route
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Readings[Route]>}
 */
export const read = async (route, query, signal) => (await ask(route, { query, signal })).json();
