// The rows that wile::bindings collects. Nothing here is for direct use.
//
// Bindings may come in any order, so a row first names an enum or a payload by its type_tag.
// outline() then looks up the names that the game gave to those types.
#ifndef WILE_BINDINGS_DETAIL_HPP
#define WILE_BINDINGS_DETAIL_HPP

#include <wile/wile_detail.hpp>

// With WILE_NAMES_ONLY, a callable is dropped and never called, so that bindings link without their
// game. Its address is still an argument, which goes away once the function taking it is inlined.
#if defined(WILE_NAMES_ONLY) && defined(__GNUC__)
#define WILE_TAKES_CALLABLE_ __attribute__((always_inline))
#else
#define WILE_TAKES_CALLABLE_
#endif

namespace wile::detail
{

// Where a binding was written, for error messages.
struct place {
    const char *file;
    int line;
    static constexpr place here(const char *file = __builtin_FILE(), int line = __builtin_LINE())
    {
        return {file, line};
    }
};

// A row with its strings.
struct binding {
    wile_row row{};
    std::string text, detail;
    const void *type = nullptr; // of a payload or an enum
    std::vector<need> needs;    // of a function
    std::shared_ptr<void> context;
};

class binding_list
{
  public:
    // The result lasts until the next call.
    binding &add(wile_row_kind kind, std::string_view text, place at)
    {
        binding &added = added_.emplace_back();
        added.row.kind = kind;
        added.row.file = at.file;
        added.row.line = at.line;
        added.text = text;
        return added;
    }

    // An action or a guard, with the rows that check a chart against its parameters.
    binding &add_function(wile_row_kind kind, std::string_view name, const std::vector<need> &needs,
                          place at)
    {
        add(WILE_ROW_TAKES, name, at).needs = needs;
        for (const need &each : needs) {
            if (each.from != source::payload)
                continue;
            binding &added = add(WILE_ROW_NEEDS, name, at);
            added.type = each.type;
            added.row.b = static_cast<int64_t>(each.size);
        }
        binding &function = add(kind, name, at);
        function.row.c = WILE_WITHHELD_;
        return function;
    }

    const wile_row *outline()
    {
        resolved_.clear();
        for (const binding &each : added_)
            resolve(each);
        rows_.clear();
        for (const binding &each : resolved_) {
            wile_row &row = rows_.emplace_back(each.row);
            row.text = each.text.empty() ? nullptr : each.text.c_str();
            row.detail = each.detail.empty() ? nullptr : each.detail.c_str();
            if (each.context)
                row.part = static_cast<const wile_row *>(each.context.get());
        }
        rows_.emplace_back();
        return rows_.data();
    }

    std::vector<std::shared_ptr<void>> contexts() const
    {
        std::vector<std::shared_ptr<void>> all;
        for (const binding &each : added_) {
            if (each.context)
                all.push_back(each.context);
        }
        return all;
    }

  private:
    // The name of the first enum or event with this type, or "".
    std::string name_of(wile_row_kind kind, const void *type) const
    {
        for (const binding &each : added_) {
            if (each.row.kind == kind && each.type == type)
                return each.text;
        }
        return {};
    }

    // As for WILE_TAKES.
    std::string signature(const std::vector<need> &needs) const
    {
        std::string text;
        for (const need &each : needs) {
            if (each.from != source::number && each.from != source::string)
                continue;
            std::string sort = name_of(WILE_ROW_ENUM, each.type);
            if (sort.empty())
                sort = each.from == source::string ? "string" : "number";
            text += (text.empty() ? "" : ", ") + sort;
        }
        return text;
    }

    void resolve(binding next)
    {
        wile_row_kind kind = next.row.kind;
        if (kind == WILE_ROW_TAKES) {
            next.detail = signature(next.needs);
        } else if (kind == WILE_ROW_ENUM_OF) {
            next.detail = name_of(WILE_ROW_ENUM, next.type);
            if (next.detail.empty())
                return;
        } else if (kind != WILE_ROW_ENUM && next.type) {
            std::string event = name_of(WILE_ROW_EVENT, next.type);
            // With no RTTI a type has no name, so it goes by the first event that carries it.
            next.detail = "typeof(" + (event.empty() ? "no event" : event) + ")";
        }
        if (kind == WILE_ROW_PAYLOAD)
            resolve_member(std::move(next));
        else
            resolved_.push_back(std::move(next));
    }

    // A payload's member gets a row for each event that carries it. With none, it keeps an id that
    // the validator refuses.
    void resolve_member(binding member)
    {
        member.row.c = WILE_EVENT_NONE;
        for (const binding &event : added_) {
            if (event.row.kind == WILE_ROW_EVENT && event.type == member.type) {
                member.row.c = event.row.a;
                resolved_.push_back(member);
            }
        }
        if (member.row.c == WILE_EVENT_NONE)
            resolved_.push_back(std::move(member));
    }

    std::vector<binding> added_, resolved_;
    std::vector<wile_row> rows_;
};

} // namespace wile::detail

#endif
