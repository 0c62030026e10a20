// One tab at a time may change the wallet. The browser takes the lock back from a tab that closes.
import { resultOf } from "./database";

type Release = () => unknown;

const name = "ways.wallet.lock";

async function takeWebLock(onWait: () => void): Promise<Release> {
  const take = (ifAvailable: boolean) =>
    new Promise<Release | undefined>((resolve, reject) => {
      const released: Promise<unknown> = navigator.locks
        .request(name, { ifAvailable }, (lock) => {
          if (!lock) resolve(undefined);
          return lock && new Promise<void>((end) => resolve(() => (end(), released)));
        })
        .catch(reject);
    });
  let release = await take(true);
  while (!release) {
    onWait();
    release = await take(false);
  }
  return release;
}

// Plain http has no Web Locks. But a database cannot be deleted while it is open, and only one tab is told
// that it has made it anew: that tab holds the lock until it closes the database.
async function takeDatabaseLock(onWait: () => void): Promise<Release> {
  for (;;) {
    const deletion = indexedDB.deleteDatabase(name);
    deletion.onblocked = onWait;
    await resultOf(deletion);
    const opening = indexedDB.open(name);
    const outcome = { made: false };
    opening.onupgradeneeded = () => (outcome.made = true);
    const database = await resultOf(opening);
    if (outcome.made) return () => database.close();
    database.close();
  }
}

/** Waits for the lock, calling `onWait` if another tab has it. */
export async function takeLock(onWait: () => void): Promise<Release> {
  try {
    return await ("locks" in navigator ? takeWebLock : takeDatabaseLock)(onWait);
  } catch {
    // A browser that refuses these refuses localStorage too, so nothing is shared.
    return () => undefined;
  }
}
