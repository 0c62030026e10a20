#include <map>

#include "pack/emit.hpp"

namespace ways::pack {
namespace {

constexpr std::size_t header_columns = 100;

// What stands between two @ is filled in.
constexpr std::string_view header_start = R"(/* A table packed by `ways pack`.
 * A key's slot is its characters, 21 bits to each and the first lowest, modulo @NAME@_MODULUS.
 * The slot's value starts at bit slot * @NAME@_WIDTH of @name@_table. */
#ifndef @NAME@_PACKED_H
#define @NAME@_PACKED_H

#include <stdint.h>
#include <string.h>

#define @NAME@_MODULUS @modulus@u
#define @NAME@_WIDTH @width@u
#define @NAME@_BYTES @bytes@u

/* The lowest byte comes first. */
static const unsigned char @name@_table[] = {
@table@};

/* The key in each slot. */
static const char *const @name@_keys[@NAME@_MODULUS] = {
@keys@};

/* Any UTF-8 text lands in some slot, whether or not it is a key. */
static inline size_t @name@_slot(const char *key) {
    const unsigned char *next = (const unsigned char *)key;
    uint64_t slot = 0, weight = 1;
    while (*next) {
        uint64_t code = *next++;
        int more = (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
        if (more) code &= 0x3Fu >> more;
        for (; more && *next; --more) code = code << 6 | (*next++ & 0x3Fu);
        slot = (slot + code * weight) % @NAME@_MODULUS;
        weight = (weight << 21) % @NAME@_MODULUS;
    }
    return (size_t)slot;
}

/* Stores the key's value, lowest byte first, and returns 1. Returns 0 if there is no such key. */
static inline int @name@_lookup_bytes(const char *key, unsigned char value[@NAME@_BYTES]) {
    const size_t slot = @name@_slot(key);
    size_t bit, from = slot * @NAME@_WIDTH;
    if (!@name@_keys[slot] || strcmp(@name@_keys[slot], key) != 0) return 0;
    memset(value, 0, @NAME@_BYTES);
    for (bit = 0; bit < @NAME@_WIDTH; ++bit, ++from) {
        value[bit / 8] |= (unsigned char)((@name@_table[from / 8] >> from % 8 & 1) << bit % 8);
    }
    return 1;
}
)";

constexpr std::string_view header_word_lookup = R"(
/* The same, with the value as a number. */
static inline int @name@_lookup(const char *key, uint64_t *value) {
    unsigned char bytes[@NAME@_BYTES];
    size_t left = @NAME@_BYTES;
    if (!@name@_lookup_bytes(key, bytes)) return 0;
    for (*value = 0; left > 0;) *value = *value << 8 | bytes[--left];
    return 1;
}
)";

std::string filled(std::string_view pattern, const std::map<std::string_view, std::string>& fields) {
    std::string text;
    for (std::size_t open = pattern.find('@'); open != std::string_view::npos; open = pattern.find('@')) {
        const std::size_t close = pattern.find('@', open + 1);
        text.append(pattern.substr(0, open)).append(fields.at(pattern.substr(open + 1, close - open - 1)));
        pattern.remove_prefix(close + 1);
    }
    return text.append(pattern);
}

std::string identifier_from(std::string_view name) {
    std::string word;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z') {
            word += static_cast<char>(letter - 'A' + 'a');
        } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            word += letter;
        } else if (!word.empty() && word.back() != '_') {
            word += '_';
        }
    }
    if (word.ends_with('_')) word.pop_back();
    if (word.empty()) return "packed";
    // <stdint.h> has its own SIZE_WIDTH, INT8_WIDTH and the like.
    const bool is_taken = word.starts_with("int") || word.starts_with("uint") || word == "size" ||
                          word == "ptrdiff" || word == "wchar" || word == "wint";
    return word[0] <= '9' || is_taken ? "packed_" + word : word;
}

/// Octal escapes end after three digits, whatever follows; a bare ? could start a trigraph.
std::string c_string(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte > '~') {
            literal += '\\';
            for (const int shift : {6, 3, 0}) literal += static_cast<char>('0' + (byte >> shift & 7));
        } else {
            if (letter == '"' || letter == '\\' || letter == '?') literal += '\\';
            literal += letter;
        }
    }
    return literal + '"';
}

/// The lines of an initialiser with `item(0)` to `item(count - 1)`.
template <class Item>
std::string initialiser(std::uint64_t count, const Item& item) {
    std::string text = "   ";
    for (std::size_t index = 0, line_start = 0; index < count; ++index) {
        const std::string next = item(index);
        if (index > 0 && text.size() - line_start + next.size() + 2 > header_columns) {
            line_start = text.size() + 1;
            text += "\n   ";
        }
        text.append(" ").append(next).append(",");
    }
    return text + "\n";
}

std::string table_initialiser(const Packing& packing) {
    std::vector<unsigned char> bytes((packing.modulus * packing.width + 7) / 8);
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, packing.table.get_mpz_t());
    return initialiser(bytes.size(), [&](std::size_t index) {
        constexpr std::string_view digits = "0123456789abcdef";
        return std::string{'0', 'x', digits[bytes[index] / 16], digits[bytes[index] % 16]};
    });
}

std::string keys_initialiser(const Packing& packing, const std::vector<Entry>& entries) {
    std::vector<const Entry*> slots(packing.modulus);
    for (const Entry& entry : entries) slots[slot_of(packing, entry.key)] = &entry;
    return initialiser(slots.size(), [&](std::size_t slot) {
        return slots[slot] != nullptr ? c_string(slots[slot]->key) : "0";
    });
}

}  // namespace

std::string c_header(const Packing& packing, const std::vector<Entry>& entries, std::string_view name) {
    const std::string lower = identifier_from(name);
    std::string upper = lower;
    for (char& letter : upper) {
        if (letter >= 'a') letter += 'A' - 'a';
    }
    const std::map<std::string_view, std::string> fields{
        {"name", lower},
        {"NAME", upper},
        {"modulus", std::to_string(packing.modulus)},
        {"width", std::to_string(packing.width)},
        {"bytes", std::to_string((packing.width + 7) / 8)},
        {"table", table_initialiser(packing)},
        {"keys", keys_initialiser(packing, entries)},
    };
    return filled(header_start, fields) + (packing.width <= 64 ? filled(header_word_lookup, fields) : "") +
           "\n#endif\n";
}

}  // namespace ways::pack
