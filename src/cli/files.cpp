#include "cli/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace ways::cli {
namespace {

constexpr std::size_t block_bytes = std::size_t{64} << 10;

std::string last_failure() {
    std::string cause = std::generic_category().message(errno);
    if (cause[0] >= 'A' && cause[0] <= 'Z') cause[0] += 'a' - 'A';
    return cause;
}

/// Whether a failed call is worth making again. A parent may have left the descriptor non-blocking.
bool can_retry(int descriptor, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    pollfd waiting{descriptor, event, 0};
    poll(&waiting, 1, -1);
    return true;
}

/// Appends what is ready; false at the end of the file.
bool read_block(int descriptor, const std::string& name, std::string& bytes) {
    std::array<char, block_bytes> block;  // NOLINT(*-member-init): only what read fills is used
    ssize_t size = 0;
    while ((size = read(descriptor, block.data(), block.size())) < 0) {
        if (!can_retry(descriptor, POLLIN)) throw ReadError("cannot read " + name + ": " + last_failure());
    }
    bytes.append(block.data(), static_cast<std::size_t>(size));
    return size > 0;
}

std::string read_all(int descriptor, const std::string& name, std::uint64_t most) {
    std::string bytes;
    while (bytes.size() <= most && read_block(descriptor, name, bytes)) {
    }
    return bytes;
}

bool write_all(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t size = write(descriptor, text.data(), text.size());
        if (size < 0 && !can_retry(descriptor, POLLOUT)) return false;
        if (size > 0) text.remove_prefix(static_cast<std::size_t>(size));
    }
    return true;
}

class OpenFile {
public:
    explicit OpenFile(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
        if (descriptor_ < 0) throw ReadError("cannot read " + path + ": " + last_failure());
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { close(descriptor_); }

    int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

}  // namespace

std::string read_file(const std::string& path, std::uint64_t most) {
    if (path == "-") return read_all(STDIN_FILENO, "stdin", most);
    return read_all(OpenFile(path).descriptor(), path, most);
}

std::string read_within(const std::string& path, const support::Limits& limits) {
    std::string bytes = read_file(path, limits.source);
    if (bytes.size() > limits.source) {
        throw support::limit_error("the file is longer than the limit of " +
                                   support::describe_bytes(static_cast<double>(limits.source)) +
                                   "; --max-source raises it");
    }
    return bytes;
}

std::string source_name(const std::string& path) {
    return path == "-" ? "<stdin>" : path;
}

std::optional<std::string> LineReader::next() {
    std::string line;
    while (!ended_ && line.size() <= longest_) {
        const std::size_t end = block_.find('\n', used_);
        if (!skipping_) line.append(block_, used_, end - used_);
        if (end == std::string::npos) {
            block_.clear();
            used_ = 0;
            ended_ = !read_block(STDIN_FILENO, "stdin", block_);
        } else {
            used_ = end + 1;
            if (!skipping_) return line;
            skipping_ = false;
        }
    }
    if (line.empty()) return {};
    skipping_ = true;
    return line;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(path_) {
    struct stat old{};
    const bool exists = stat(path_.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
        if (descriptor_ < 0) fail();
        return;
    }
    if (exists) {
        // Renaming would get round a file's being read-only.
        if (access(path_.c_str(), W_OK) != 0) fail();
        target_ = std::filesystem::canonical(path_).string();
    }
    draft_ = (std::filesystem::path(target_).parent_path() / ".ways-XXXXXX").string();
    descriptor_ = mkstemp(draft_.data());
    if (descriptor_ < 0) fail();
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor_, exists ? old.st_mode & 0777 : 0666 & ~mask);
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!draft_.empty()) unlink(draft_.c_str());
}

bool OutputFile::is_terminal() const {
    return isatty(descriptor_) != 0;
}

void OutputFile::write(std::string_view text) {
    if (!write_all(descriptor_, text)) fail();
}

void OutputFile::commit() {
    if (close(std::exchange(descriptor_, -1)) != 0) fail();
    if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
    draft_.clear();
}

void OutputFile::fail() const {
    if (errno == EPIPE) throw ClosedPipe{};
    throw WriteError("cannot write " + path_ + ": " + last_failure());
}

void write_output(std::string_view text) {
    if (write_all(STDOUT_FILENO, text)) return;
    if (errno == EPIPE) throw ClosedPipe{};
    throw WriteError("cannot write the results: " + last_failure());
}

void write_message(std::string_view text) noexcept {
    write_all(STDERR_FILENO, text);
}

}  // namespace ways::cli
