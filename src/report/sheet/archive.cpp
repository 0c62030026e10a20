#include "report/sheet/archive.hpp"

#include <minizip/zip.h>

#include <new>
#include <stdexcept>
#include <utility>

namespace ways::report {
namespace {

void require_zipped(bool done) {
    if (!done) throw std::runtime_error("cannot compress the workbook: it is too large");
}

}  // namespace

Archive::Archive() {
    zlib_filefunc_def file{};
    file.opaque = this;
    file.zopen_file = [](void* self, const char*, int) { return self; };
    file.zwrite_file = [](void* self, void*, const void* data, uLong size) -> uLong {
        Archive& archive = *static_cast<Archive*>(self);
        try {
            archive.bytes_.replace(archive.position_, size, static_cast<const char*>(data), size);
        } catch (const std::bad_alloc&) {
            return 0;  // No exception may pass through C.
        }
        archive.position_ += size;
        return size;
    };
    file.ztell_file = [](void* self, void*) {
        return static_cast<long>(static_cast<Archive*>(self)->position_);
    };
    file.zseek_file = [](void* self, void*, uLong offset, int origin) -> long {
        Archive& archive = *static_cast<Archive*>(self);
        if (origin != ZLIB_FILEFUNC_SEEK_SET || offset > archive.bytes_.size()) return -1;
        archive.position_ = offset;
        return 0;
    };
    file.zclose_file = [](void*, void*) { return 0; };
    file.zerror_file = [](void*, void*) { return 0; };
    zip_ = zipOpen2("", APPEND_STATUS_CREATE, nullptr, &file);
    require_zipped(zip_ != nullptr);
}

Archive::~Archive() {
    if (zip_ != nullptr) zipClose(zip_, nullptr);
}

void Archive::begin_part(const std::string& path) {
    zip_fileinfo info{};
    info.tmz_date.tm_year = 1980;
    info.tmz_date.tm_mday = 1;
    require_zipped(zipOpenNewFileInZip(zip_, path.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                       Z_DEFAULT_COMPRESSION) == ZIP_OK);
}

void Archive::append(std::string_view text) {
    if (text.empty()) return;
    require_zipped(zipWriteInFileInZip(zip_, text.data(), static_cast<unsigned>(text.size())) == ZIP_OK);
}

std::string Archive::finish() {
    require_zipped(zipClose(std::exchange(zip_, nullptr), nullptr) == ZIP_OK);
    return std::move(bytes_);
}

}  // namespace ways::report
