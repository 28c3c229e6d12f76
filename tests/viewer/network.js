/** Replaces fetch with one whose every answer the test gives by hand. */
export function fakeNetwork(t) {
  const requests = [];
  t.mock.method(globalThis, "fetch", (url, { signal, cache }) => {
    return new Promise((resolve, reject) => {
      let stream;
      const body = new ReadableStream({
        start(controller) {
          stream = controller;
        },
      });
      signal.addEventListener("abort", () => {
        reject(signal.reason);
        stream.error(signal.reason);
      });
      const request = {
        name: new URL(url).pathname.slice(1),
        cache,
        signal,
        open: (init) => resolve(new Response(body, init)),
        send: (text) => stream.enqueue(new TextEncoder().encode(text)),
        end: () => stream.close(),
        answer(text, init) {
          request.open(init);
          request.send(text);
          stream.close();
          request.done = true;
        },
      };
      requests.push(request);
    });
  });
  return requests;
}

export const asText = (bytes) => new TextDecoder().decode(bytes);
