#include <algorithm>
#include <set>
#include <vector>

#include "funciton/library/family.hpp"
#include "funciton/library/list_code.hpp"
#include "funciton/library/walks.hpp"

namespace ways::funciton::library {
namespace {

Wire size_wire(Machine& m, std::size_t size) {
    return m.number(static_cast<std::int64_t>(size));
}

ListReader reader_at(Machine& m, Wire list, const mpz_class& index) {
    ListReader reader(m.integer(list), m);
    reader.skip(index);
    return reader;
}

std::size_t count_elements(Machine& m, Wire list) {
    std::size_t count = 0;
    for (ListReader reader(m.integer(list), m); !reader.at_end(); reader.skip()) ++count;
    return count;
}

/// An index from the end that is out of range stops at the nearer end.
ListReader reader_from_end(Machine& m, Wire list, const mpz_class& index) {
    const mpz_class length = count_elements(m, list);
    return reader_at(m, list, length - std::clamp(index, mpz_class(0), length));
}

std::vector<mpz_class> elements_of(Machine& m, Wire list) {
    const std::size_t count = count_elements(m, list);
    // An element may take two bits in a list, and a hundred bytes outside it.
    m.budget().require_memory(128 * static_cast<double>(count) +
                              static_cast<double>(bit_length(m.integer(list))));
    std::vector<mpz_class> elements(count);
    ListReader reader(m.integer(list), m);
    for (mpz_class& element : elements) element = reader.read();
    return elements;
}

mpz_class with_head(Machine& m, const mpz_class& tail, const mpz_class& head) {
    machine::BitWriter element;
    write_element(element, head, m);
    return element.integer() | shifted(m, tail, element.size());
}

/// What `reader` has read, and then `rest`.
Wire followed_by(Machine& m, const ListReader& reader, const mpz_class& rest) {
    return m.number(reader.front() | shifted(m, rest, reader.offset()));
}

Wire element_bits(Machine& m, Wire, Wire element, Wire) {
    return m.waits_for(element) ? nullptr : size_wire(m, bit_length(with_head(m, 0, m.integer(element))));
}

Wire list_head(Machine& m, Wire list, Wire, Wire) {
    return m.waits_for(list) ? nullptr : m.number(reader_at(m, list, 0).read());
}

Wire list_tail(Machine& m, Wire list, Wire, Wire) {
    return m.waits_for(list) ? nullptr : m.number(reader_at(m, list, 1).rest());
}

Wire head_bits(Machine& m, Wire list, Wire, Wire) {
    return m.waits_for(list) ? nullptr : size_wire(m, reader_at(m, list, 1).offset());
}

Wire list_element(Machine& m, Wire list, Wire index, Wire) {
    return m.waits_for(index, list) ? nullptr : m.number(reader_at(m, list, m.integer(index)).read());
}

Wire list_offset(Machine& m, Wire list, Wire index, Wire) {
    if (m.waits_for(index)) return nullptr;
    if (index->is_zero()) return index;
    return m.waits_for(list) ? nullptr : size_wire(m, reader_at(m, list, m.integer(index)).offset());
}

Wire offset_from_end(Machine& m, Wire list, Wire index, Wire) {
    if (m.waits_for(list)) return nullptr;
    if (list->is_zero()) return list;
    return m.waits_for(index) ? nullptr : size_wire(m, reader_from_end(m, list, m.integer(index)).offset());
}

Wire index_from_end(Machine& m, Wire list, Wire index_wire, Wire) {
    if (m.waits_for(list, index_wire)) return nullptr;
    const mpz_class& index = m.integer(index_wire);
    const std::size_t length = count_elements(m, list);
    return index < 0 || index > length ? m.number(-1) : m.number(length - index);
}

Wire element_from_end(Machine& m, Wire list, Wire index, Wire) {
    return m.waits_for(list, index) ? nullptr : m.number(reader_from_end(m, list, m.integer(index)).read());
}

Wire list_length(Machine& m, Wire list, Wire, Wire) {
    return m.waits_for(list) ? nullptr : size_wire(m, count_elements(m, list));
}

Wire list_bits(Machine& m, Wire list, Wire, Wire) {
    return m.waits_for(list) ? nullptr : size_wire(m, reader_from_end(m, list, 0).offset());
}

Wire all_but_last(Machine& m, Wire list, Wire, Wire) {
    return m.waits_for(list) ? nullptr : m.number(reader_from_end(m, list, 1).front());
}

Wire list_last(Machine& m, Wire list, Wire, Wire) {
    return m.waits_for(list) ? nullptr : m.number(reader_from_end(m, list, 1).read());
}

Wire sublist(Machine& m, Wire list, Wire index, Wire length) {
    if (m.waits_for(length)) return nullptr;
    if (length->is_zero()) return length;
    if (m.waits_for(list, index)) return nullptr;
    Wire rest = m.number(reader_at(m, list, m.integer(index)).rest());
    return m.number(reader_at(m, rest, m.integer(length)).front());
}

Wire list_concat(Machine& m, Wire first, Wire second, Wire) {
    if (m.waits_for(second, first)) return nullptr;
    return followed_by(m, reader_from_end(m, first, 0), m.integer(second));
}

Wire list_append(Machine& m, Wire list, Wire element, Wire) {
    return m.later(list_concat, list, m.later(list_prepend, m.number(0), element));
}

Wire list_insert(Machine& m, Wire list, Wire element, Wire index) {
    if (m.waits_for(element, index, list)) return nullptr;
    const ListReader reader = reader_at(m, list, m.integer(index));
    return followed_by(m, reader, with_head(m, reader.rest(), m.integer(element)));
}

Wire list_remove(Machine& m, Wire list, Wire index, Wire) {
    if (m.waits_for(index, list)) return nullptr;
    const ListReader before = reader_at(m, list, m.integer(index));
    ListReader after = before;
    after.skip();
    return followed_by(m, before, after.rest());
}

Wire list_replace(Machine& m, Wire list, Wire index, Wire element) {
    return m.later(list_insert, m.later(list_remove, list, index), element, index);
}

template <bool Last>
Wire list_find(Machine& m, Wire list, Wire element, Wire) {
    if (m.waits_for(list)) return nullptr;
    if (list->is_zero()) return m.number(-1);
    if (m.waits_for(element)) return nullptr;
    const mpz_class& sought = m.integer(element);
    ListReader reader(m.integer(list), m);
    std::int64_t found = -1;
    for (std::int64_t index = 0; (Last || found < 0) && !reader.at_end(); ++index)
        if (reader.read() == sought) found = index;
    return m.number(found);
}

Wire list_reverse(Machine& m, Wire list, Wire, Wire) {
    if (m.waits_for(list)) return nullptr;
    const std::vector<mpz_class> elements = elements_of(m, list);
    machine::BitWriter reversed;
    for (std::size_t index = elements.size(); index-- > 0;) write_element(reversed, elements[index], m);
    return m.number(reversed.integer());
}

Wire list_distinct(Machine& m, Wire list, Wire, Wire) {
    if (m.waits_for(list)) return nullptr;
    const std::vector<mpz_class> elements = elements_of(m, list);
    std::set<mpz_class> seen;
    std::vector<bool> is_last(elements.size());
    for (std::size_t index = elements.size(); index-- > 0;) {
        is_last[index] = seen.insert(elements[index]).second;
        m.budget().spend(200);
    }
    machine::BitWriter distinct;
    for (std::size_t index = 0; index < elements.size(); ++index)
        if (is_last[index]) write_element(distinct, elements[index], m);
    return m.number(distinct.integer());
}

Wire list_flatten(Machine& m, Wire lists, Wire, Wire) {
    if (m.waits_for(lists)) return nullptr;
    if (lists->is_zero()) return lists;
    const auto [head, tail] = split_list(m, lists);
    return m.later(list_concat, head, m.later(list_flatten, tail));
}

Wire list_map(Machine& m, Wire list, Wire function, Wire) {
    if (m.waits_for(list)) return nullptr;
    if (list->is_zero()) return list;
    const auto [head, tail] = split_list(m, list);
    return m.later(list_prepend, m.later(list_map, tail, function), applied_to(m, function, head));
}

Wire list_filter(Machine& m, Wire list, Wire predicate, Wire) {
    if (m.waits_for(list)) return nullptr;
    if (list->is_zero()) return list;
    const auto [head, tail] = split_list(m, list);
    Wire rest = m.later(list_filter, tail, predicate);
    return m.later(choose, applied_to(m, predicate, head), m.later(list_prepend, rest, head), rest);
}

Wire list_count(Machine& m, Wire list, Wire predicate, Wire) {
    return m.later(list_length, m.later(list_filter, list, predicate));
}

Wire list_of_sequence(Machine& m, Wire sequence, Wire, Wire) {
    if (m.waits_for(sequence)) return nullptr;
    if (sequence->is_zero()) return sequence;
    const auto [head, tail] = split_sequence(m, sequence);
    return m.later(list_prepend, m.later(list_of_sequence, tail), head);
}

Wire sequence_of_list(Machine& m, Wire list, Wire, Wire) {
    if (m.waits_for(list)) return nullptr;
    if (list->is_zero()) return list;
    const auto [head, tail] = split_list(m, list);
    return cons(m, head, m.later(sequence_of_list, tail));
}

constexpr auto list_entries = std::to_array<Entry>({
    {"›", "lr", "d", {list_prepend}},
    {"ᴜ", "dr", "dr", {list_prepend, element_bits}},
    {"‹", "d", "rl", {list_head, list_tail}},
    {"ʜ", "d", "dlr", {list_head, list_tail, head_bits}},
    {"«", "lr", "d", {list_append}},
    {"»", "d", "lr", {all_but_last, list_last}},
    {"[", "dr", "rd", {list_element, list_offset}},
    {"ɛ", "lr", "d", {list_element}},
    {"ʁ", "lr", "d", {list_offset}},
    {"]", "dr", "rd", {index_from_end, offset_from_end}},
    {"ɜ", "du", "r", {element_from_end}},
    {"ᴚ", "lr", "d", {offset_from_end}},
    {"ʟ", "l", "l", {list_length}},
    {"ʙ", "d", "d", {list_bits}},
    {"ᴇ", "ldr", "d", {sublist}},
    {"ɪ", "ldr", "d", {list_insert}},
    {"ʀ", "lr", "d", {list_remove}},
    {"↨", "ldr", "d", {list_replace}},
    {"ɢ", "lr", "d", {list_find<false>}},
    {"ʛ", "lr", "d", {list_find<true>}},
    {"→", "lr", "d", {first_match<split_list>}},
    {"←", "lr", "d", {last_match<split_list>}},
    {"ᴙ", "d", "d", {list_reverse}},
    {"ᴅ", "d", "d", {list_distinct}},
    {"ᴄ", "rl", "u", {list_concat}},
    {"ʏ", "d", "d", {list_flatten}},
    {"ᴍ", "lr", "d", {list_map}},
    {"ꜰ", "lr", "d", {list_filter}},
    {"ʗ", "du", "r", {list_count}},
    {"ᴀ", "ldr", "d", {fold<split_list>}},
    {"⌠", "d", "d", {list_of_sequence}},
    {"⌡", "d", "d", {sequence_of_list}},
});

}  // namespace

Wire list_prepend(Machine& m, Wire list, Wire element, Wire) {
    if (m.waits_for(element, list)) return nullptr;
    return m.number(with_head(m, m.integer(list), m.integer(element)));
}

std::array<Wire, 2> split_list(Machine& m, Wire list) {
    ListReader reader(m.integer(list), m);
    Wire head = m.number(reader.read());
    return {head, m.number(reader.rest())};
}

std::span<const Entry> list_family() {
    return list_entries;
}

}  // namespace ways::funciton::library
