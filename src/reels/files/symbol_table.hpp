#pragma once

#include <map>

#include "reels/files/fields.hpp"

namespace ways::reels::files {

/// The symbols of a strip game. Those that its rules name are declared before the strips are read, so that a
/// slip on either side can be told from a blank.
class SymbolTable {
public:
    /// A symbol that the rules name, which must then be on a reel.
    Symbol declare(const Word& word);

    /// A symbol that pays nothing. Once there is one, no undeclared symbol is taken for a blank.
    void declare_blank(const Word& word);

    /// A symbol at a stop.
    Symbol place(const Word& word);

    bool is_known(const std::string& name) const;
    support::Diagnostic unknown(const std::string& name) const;

    /// Once all strips are read, compares them with the rules.
    void check(Reading& reading) const;

    const std::vector<std::string>& names() const { return names_; }

private:
    struct Use {
        support::Span span;  ///< Of the first mention.
        bool is_declared = false;
        bool is_blank = false;
        bool is_placed = false;
    };

    Symbol intern(const Word& word);
    std::vector<std::string> names_where(bool Use::* property, bool wanted) const;

    std::vector<std::string> names_;
    std::vector<Use> uses_;
    std::map<std::string, Symbol> symbols_;
    bool lists_blanks_ = false;
};

}  // namespace ways::reels::files
