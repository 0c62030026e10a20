# The files that the formatter and the linters read. Sourced from the repository's root.

# Prints the C++ files under those of the given folders that exist, each ended by a zero byte.
cpp_files() {
    local folder
    for folder in "$@"; do
        [[ ! -d $folder ]] || find "$folder" \( -name '*.cpp' -o -name '*.hpp' \) -print0
    done
}

cpp_folders=(include src tests bench examples python)
