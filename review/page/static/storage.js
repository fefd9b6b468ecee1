// What outlasts a reload. A browser may refuse to store anything, and the page then works without.

function store(name) {
  const inMemory = new Map();
  return {
    get(key) {
      try {
        return inMemory.has(key) ? inMemory.get(key) : window[name].getItem(key);
      } catch {
        return null;
      }
    },
    set(key, text) {
      inMemory.set(key, text);
      try {
        window[name].setItem(key, text);
      } catch {
        // It lasts until the page is closed.
      }
    },
  };
}

export const inThisTab = store("sessionStorage");
export const inThisBrowser = store("localStorage");
