# What `cmake --install` lays down. No file holds the prefix, so an installed tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/wilechart)
set(staging ${PROJECT_BINARY_DIR}/package)

# wile_install(target part): each part is exported apart, so that one can be used where the
# packages that another needs are missing.
function(wile_install target part)
  if(BUILD_SHARED_LIBS)
    set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET ${target} APPEND PROPERTY
      INSTALL_RPATH ${origin}$<$<STREQUAL:${part},cli>:/${to_libraries}>)
  endif()
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} EXPORT wile_${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT wile_${part} NAMESPACE wile:: FILE ${part}-target.cmake DESTINATION ${config_dir})
endfunction()

# wile_pkg_config(name description [LIBS ...] [REQUIRES ...] [PRIVATE_LIBS ...] [PRIVATE_REQUIRES ...])
function(wile_pkg_config name description)
  cmake_parse_arguments(PARSE_ARGV 2 pc "" "" "LIBS;REQUIRES;PRIVATE_LIBS;PRIVATE_REQUIRES")
  foreach(list LIBS REQUIRES)
    # With no shared library to carry them, plain `pkg-config --libs` must give everything.
    if(NOT BUILD_SHARED_LIBS)
      list(APPEND pc_${list} ${pc_PRIVATE_${list}})
      unset(pc_PRIVATE_${list})
    endif()
    list(JOIN pc_${list} " " pc_${list})
    list(JOIN pc_PRIVATE_${list} " " pc_PRIVATE_${list})
  endforeach()
  foreach(folder PREFIX FULL_LIBDIR FULL_INCLUDEDIR)
    set(base ${CMAKE_INSTALL_PREFIX})
    if(folder STREQUAL "PREFIX")
      set(base ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    endif()
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_${folder} BASE_DIRECTORY ${base}
               OUTPUT_VARIABLE pc_${folder})
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/module.pc.in ${staging}/${name}.pc @ONLY)
  install(FILES ${staging}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# wile_install_output(file destination arguments...): installs what `wile arguments...` prints.
function(wile_install_output file destination)
  add_custom_command(OUTPUT ${staging}/${file} COMMAND wile ${ARGN} > ${staging}/${file}
                     DEPENDS wile VERBATIM)
  target_sources(wile_manual PRIVATE ${staging}/${file})
  install(FILES ${staging}/${file} DESTINATION ${destination})
endfunction()

# ---- Libraries ----

get_property(libraries GLOBAL PROPERTY wile_libraries)
foreach(library IN LISTS libraries)
  wile_install(wile_${library} ${library})
endforeach()
if(TARGET wile_support AND NOT BUILD_SHARED_LIBS)
  wile_install(wile_support support_)
  set(support -lwile_support)
endif()
install(DIRECTORY include/wile DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wilechart RENAME copyright)

configure_file(cmake/wilechart-config.cmake.in ${staging}/wilechart-config.cmake @ONLY)
write_basic_package_version_file(${staging}/wilechart-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
file(GLOB helpers CONFIGURE_DEPENDS cmake/Wile*)
install(FILES ${staging}/wilechart-config.cmake ${staging}/wilechart-config-version.cmake ${helpers}
        DESTINATION ${config_dir})

wile_pkg_config(wilechart "${PROJECT_DESCRIPTION}" LIBS -lwile PRIVATE_LIBS -lm)
if(TARGET wile::scxml)
  wile_pkg_config(wilechart-scxml "Chart files for Wilechart" REQUIRES wilechart
                  LIBS -lwile_scxml -lwile_scxml_writer PRIVATE_LIBS ${support} PRIVATE_REQUIRES "expat >= 2.4")
endif()
if(TARGET wile::text)
  wile_pkg_config(wilechart-text "Chart files in Wilechart's text format" REQUIRES wilechart
                  LIBS -lwile_text PRIVATE_LIBS ${support})
endif()
if(TARGET wile::viz)
  if(WILE_FONTCONFIG_FOUND)
    set(fonts fontconfig)
  endif()
  wile_pkg_config(wilechart-viz "Diagrams for Wilechart" REQUIRES wilechart LIBS -lwile_viz
                  PRIVATE_LIBS ${support} -pthread PRIVATE_REQUIRES libgvc libcgraph ${fonts})
endif()
if(TARGET wile::live)
  if(WIN32)
    set(sockets -lws2_32)
  endif()
  wile_pkg_config(wilechart-live "Shows a running game to wile live" REQUIRES wilechart
                  LIBS -lwile_live PRIVATE_LIBS ${support} ${sockets})
endif()
if(TARGET wile::testing)
  wile_pkg_config(wilechart-testing "Assertions for Wilechart" REQUIRES wilechart
                  LIBS -lwile_testing PRIVATE_LIBS ${support})
endif()

# ---- The core as one .c and one .h ----

get_target_property(core_sources wile_wile SOURCES)
file(GLOB_RECURSE core_headers include/wile/*.h lib/*.h)
set(single ${PROJECT_BINARY_DIR}/single)
add_custom_command(
  OUTPUT ${single}/wile.c ${single}/wile.h
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${core_sources}" -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${single} -P ${PROJECT_SOURCE_DIR}/cmake/Amalgamate.cmake
  DEPENDS cmake/Amalgamate.cmake ${core_sources} ${core_headers}
  VERBATIM)
add_custom_target(wile_single ALL DEPENDS ${single}/wile.c ${single}/wile.h)
install(FILES ${single}/wile.c ${single}/wile.h DESTINATION ${CMAKE_INSTALL_DATADIR}/wilechart)

# ---- The command ----

if(TARGET wile::cli)
  set_target_properties(wile PROPERTIES EXPORT_NAME cli)
  wile_install(wile cli)
  if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_custom_target(wile_manual ALL)
    wile_install_output(wile.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
    wile_install_output(wile.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
    # zsh looks in site-functions, except under Debian's /usr. The prefix is not known until later.
    wile_install_output(_wile ${CMAKE_INSTALL_DATADIR}/zsh/site-functions completion zsh)
    install(FILES ${staging}/_wile DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
    wile_install_output(wile.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completion fish)
  endif()
endif()
