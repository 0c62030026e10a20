#pragma once

#include <string>
#include <vector>

namespace ways::report {

/// A WAV file, 16-bit mono at 44,100 Hz, of MIDI notes in the tone of an ocarina. Each lasts half a second,
/// and the last is held.
std::string wav_file(const std::vector<int>& pitches);

}  // namespace ways::report
