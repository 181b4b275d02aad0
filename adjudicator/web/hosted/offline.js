// Keeps the hosted page on the device. The network comes first, so that a new release arrives.

const FILES = ["./", "manifest.json", "icon.svg"].map((name) => new URL(name, location.href).href);
const cache = caches.open("flagfall");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", (event) =>
  event.waitUntil(cache.then((files) => files.addAll(FILES))),
);

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (!FILES.includes(address)) return;
  const refreshed = cache.then(async (files) => {
    await files.add(address).catch(() => {});
    return (await files.match(address)) ?? Response.error();
  });
  event.respondWith(refreshed);
});
