// The line to the host: its server-sent events, read with fetch since EventSource sends no token.

/** @import {Body} from '../contract.js' */
import { ask, Refusal } from './api.js';
import { redraw } from './dom.js';
import { refresh, table } from './table.js';

/** The host says something every 15 seconds, so a line that is silent for this long is dead. */
const longestSilence = 35_000;

/**
 * Reads one connection to its end.
 * @param {AbortController} line
 * @param {(event: Body) => void} onEvent
 */
async function listen(line, onEvent) {
  let watchdog = setTimeout(() => line.abort(), longestSilence);
  try {
    const { body } = await ask('stream', { signal: line.signal });
    const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = '', chunk; !(chunk = await reader.read()).done;) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => line.abort(), longestSilence);
      const messages = (rest + chunk.value).split('\n\n');
      rest = messages.pop() ?? '';
      for (const message of messages) {
        if (message.startsWith('id:')) onEvent(JSON.parse(message.slice(message.indexOf('{'))));
        if (!message.startsWith('event: checkpoint')) continue;
        refresh().then(() => { // the stream has caught up, and now so has the page
          if (line.signal.aborted || table.line === 'live') return;
          table.line = 'live';
          redraw();
        });
      }
    }
  } finally {
    clearTimeout(watchdog);
    line.abort();
  }
}

/**
 * Keeps the table fresh for as long as the seat lasts. A hidden tab lets go of its line, because a
 * browser allows only six to a host.
 * @param {(event: Body) => void} onEvent is told of each event that comes while the line is up
 */
export async function follow(onEvent) {
  let line = new AbortController(), wake = () => {}, deliberate = false;
  const reconnect = () => {
    deliberate = true;
    line.abort();
    wake();
  };
  document.addEventListener('visibilitychange', reconnect);
  addEventListener('online', reconnect);
  addEventListener('offline', () => line.abort());
  for (let pause = 0; !table.ended;) {
    if (document.hidden) await new Promise((resolve) => (wake = () => resolve(0)));
    [line, deliberate] = [new AbortController(), false];
    await listen(line, onEvent).catch((error) => {
      if (error instanceof Refusal && error.code === 'unauthorized') table.ended = error.message;
    });
    pause = table.line === 'offline' ? Math.min(2 * pause, 4000) : 250;
    table.line = deliberate ? 'connecting' : 'offline';
    redraw();
    if (!deliberate) await new Promise((resolve) => setTimeout((wake = () => resolve(0)), pause));
  }
}
