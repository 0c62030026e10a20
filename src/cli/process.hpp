#pragma once

namespace ways::cli {

/// Sets up what belongs to the whole process, and so to no library: signals and the allocators.
void prepare_process();

}  // namespace ways::cli
