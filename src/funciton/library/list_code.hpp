// A list as one integer, with its first element in the lowest bits. An element is a sign bit; then, for each
// 21 bits of its value (complemented if negative), a 0 and those bits; and then a 1. The empty list is 0.
#pragma once

#include <gmpxx.h>

#include <cstddef>

#include "funciton/machine/heap.hpp"
#include "funciton/machine/strings.hpp"

namespace ways::funciton::library {

void write_element(machine::BitWriter& list, const mpz_class& element, machine::Heap& heap);

/// Reads elements from the front. What follows them may be any integer, as it is where a list serves as a
/// pair.
class ListReader {
public:
    /// `list` must outlive the reader.
    ListReader(const mpz_class& list, machine::Heap& heap);

    /// Throws for a negative number, which has no end.
    bool at_end() const;

    /// The bits read so far.
    std::size_t offset() const { return offset_; }

    /// These throw if there are too few elements.
    void skip();
    void skip(const mpz_class& count);
    mpz_class read();

    /// What has been read, and what has not.
    mpz_class front() const;
    mpz_class rest() const { return list_ >> offset_; }

private:
    std::uint32_t bits(std::size_t offset, std::size_t count) const;

    const mpz_class& list_;
    machine::Heap& heap_;
    mpz_class complement_;  ///< Of a negative list.
    std::size_t size_;
    std::size_t offset_ = 0;
};

}  // namespace ways::funciton::library
