#pragma once

namespace ways::reels {

struct FormulaGame {};

}  // namespace ways::reels
