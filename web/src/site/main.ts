import "../main";

// A browser may have no service workers, or refuse one. The site then works, but not offline.
if ("serviceWorker" in navigator) navigator.serviceWorker.register("offline.js").catch(() => undefined);
