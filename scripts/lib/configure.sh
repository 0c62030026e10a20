# Configuring a preset. Sourced from the repository's root.

can_link_statically() {
    [[ $(uname) == Linux ]] || return 1
    local library
    for library in c stdc++ gmp utf8proc; do
        [[ -f $(${CXX:-c++} -print-file-name="lib$library.a") ]] || return 1
    done
}

# configure PRESET [CMAKE OPTIONS…]
configure() {
    local preset=$1 options=(--log-level=WARNING "${@:2}")
    # The cache of a checkout that was moved or copied would go on building the old sources.
    grep -sqxF "CMAKE_HOME_DIRECTORY:INTERNAL=$PWD" "build/$preset/CMakeCache.txt" || options+=(--fresh)
    if [[ $preset == release ]] && can_link_statically; then options+=(-DWAYS_STATIC=ON); fi
    cmake --preset "$preset" "${options[@]}" >/dev/null
    [[ -e compile_commands.json ]] || ln -sf "build/$preset/compile_commands.json" .
}
