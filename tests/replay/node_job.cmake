# cmake -DJOB=lint|page -DNODE=program [-DTEST=file] [-DREQUIRED=ON] -P node_job.cmake
# Runs the page's linters or its browser tests, or says which tool is missing.
cmake_minimum_required(VERSION 3.21)
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(modules "${root}/tests/node/node_modules")

if(NOT NODE)
  set(missing "Node.js is not installed")
elseif(NOT EXISTS "${modules}/playwright-core")
  set(missing "run `npm ci --prefix tests/node` first")
elseif(JOB STREQUAL "page" AND NOT EXISTS "$ENV{CHROMIUM}")
  set(missing "Chromium is not installed; or set WILE_CHROMIUM")
endif()

function(node)
  execute_process(COMMAND "${NODE}" ${ARGN} WORKING_DIRECTORY "${root}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

if(missing AND REQUIRED)
  message(FATAL_ERROR "${missing}")
elseif(missing)
  message("Skipped: ${missing}")
elseif(JOB STREQUAL "lint")
  node("${modules}/eslint/bin/eslint.js" --config tests/node/eslint.config.js viz/page tests/replay
       tests/text tests/attach tests/live)
  node("${modules}/typescript/bin/tsc" --project tests/node)
elseif(TEST)
  node(${TEST})
else()
  node(tests/replay/page.test.mjs)
endif()
