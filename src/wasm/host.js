// What door.cpp imports, as an Emscripten library. A `p` in a signature turns 64 bits into a number.
addToLibrary({
  host_read__sig: "vp",
  host_read: (into) => Module["host"].read(HEAPU8.subarray(into)),
  host_write__sig: "vpp",
  host_write: (text, size) => Module["host"].write(HEAPU8.subarray(text, text + size)),
  host_progress: (seconds, fraction) => Module["host"].progress(seconds, fraction),
  host_out_of_memory: () => Module["host"].outOfMemory(),
});
