# A script: writes SOURCE, which defines embedded_page() as the files in the folder FILES, if one is given.
cmake_minimum_required(VERSION 3.25)

set(body "return {};")
if(FILES)
    file(GLOB_RECURSE names RELATIVE ${FILES} ${FILES}/*)
    set(body "static constexpr Asset assets[] = {\n")
    foreach(name IN LISTS names)
        file(SHA1 ${FILES}/${name} digest)
        file(SIZE ${FILES}/${name} size)
        file(READ ${FILES}/${name} bytes HEX)
        # A string literal compiles many times faster than a list of numbers.
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND body "{\"${name}\", \"${digest}\", {\"${bytes}\", ${size}}},\n")
    endforeach()
    string(APPEND body "};\nreturn assets;")
endif()

file(CONFIGURE OUTPUT ${SOURCE} @ONLY CONTENT [[
#include "server/page.hpp"

std::span<const ways::server::Asset> ways::server::embedded_page() {
@body@
}
]])
