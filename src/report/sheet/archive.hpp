#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ways::report {

/// A ZIP file, built in memory because its headers are filled in last and a pipe cannot seek. The same parts
/// give the same bytes.
class Archive {
public:
    Archive();
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    ~Archive();

    /// Ends the part before.
    void begin_part(const std::string& path);
    void append(std::string_view text);

    /// The whole file. Nothing may be added afterwards.
    std::string finish();

private:
    std::string bytes_;
    std::size_t position_ = 0;
    void* zip_ = nullptr;
};

}  // namespace ways::report
