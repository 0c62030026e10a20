#include "api/members.hpp"
#include "pack/songbook.hpp"

namespace ways::api {

Answer answer_songs(Call& call) {
    const Members members(call);
    const pack::Songbook book(call.budget);
    return prepared(call.budget, [&](JsonObject& json) {
        json.objects("songs", book.songs(), [&](JsonObject& inner, const pack::Song& song) {
            const std::string notes = book.notes(song);
            inner.text("code", song.code);
            inner.text("name", song.name);
            inner.text("notes", notes);
            inner.text("staff", pack::staff_of(notes));
            inner.wholes("pitches", pack::pitches_of(notes));
        });
        json.text("drawing", book.drawing(call.budget));
    });
}

}  // namespace ways::api
