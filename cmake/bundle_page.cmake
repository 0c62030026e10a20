# A script: bundles the page whose sources are in WEB into the folder FILES.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND node --version OUTPUT_VARIABLE version ERROR_QUIET)
if(NOT version MATCHES "^v([0-9]+)" OR CMAKE_MATCH_1 LESS 18)
    message(FATAL_ERROR "The page needs Node.js 18 or later; -DWAYS_WORKBENCH=OFF builds without it.")
endif()

# npm writes the second file when it has installed everything.
if(${WEB}/package-lock.json IS_NEWER_THAN ${WEB}/node_modules/.package-lock.json)
    # With npm's own patience, a machine that is offline would wait for minutes.
    execute_process(
        COMMAND npm ci --include=dev --prefer-offline --no-audit --no-fund --no-update-notifier --loglevel=error
            --fetch-retries=1 --fetch-retry-mintimeout=1000 --fetch-timeout=60000
        WORKING_DIRECTORY ${WEB} COMMAND_ERROR_IS_FATAL ANY)
endif()

file(REMOVE_RECURSE ${FILES})
file(MAKE_DIRECTORY ${FILES})
execute_process(COMMAND node build.mjs ${FILES} WORKING_DIRECTORY ${WEB} COMMAND_ERROR_IS_FATAL ANY)
