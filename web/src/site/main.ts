import "../main";

const script = new URL("offline.js", location.href).href;

// A browser may have no service workers, or refuse one. The site then works, but not offline. Registering twice
// would revive one that is removing itself.
if ("serviceWorker" in navigator && navigator.serviceWorker.controller?.scriptURL !== script) {
  navigator.serviceWorker.register(script).catch(() => undefined);
}
